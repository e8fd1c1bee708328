package io.dlproxy.cli.adopt;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.Conventions;
import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.Conventions.Indicators;
import io.dlproxy.catalog.Conventions.Recipe;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.TableName;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** Writes a draft as commented YAML, in which every name stays text. */
final class DraftWriter {
    private static final Pattern PLAIN = Pattern.compile("(?i)(?!(null|true|false)\\z)[\\p{L}_][\\p{L}\\d_.]*");
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");

    private final StringBuilder text = new StringBuilder();

    private DraftWriter() {}

    static String write(Draft draft) {
        DraftWriter writer = new DraftWriter();
        writer.comments("", List.of("Written by dlproxy init. Read the comments, then run dlproxy check."));
        writer.comments("", draft.notes);
        writer.text.append("version: 1\n");
        Map<String, String> shared = conventions(draft.objects.get(0));
        draft.objects.forEach(
                object -> shared.entrySet().retainAll(conventions(object).entrySet()));
        writer.block("", "conventions", shared);
        writer.text.append("objects:\n");
        draft.objects.forEach(object -> writer.object(object, shared.keySet()));
        return writer.text.toString();
    }

    private void object(DraftObject object, Set<String> shared) {
        Map<String, String> lines = new LinkedHashMap<>();
        lines.put("key", list(object.key));
        lines.put(
                "source",
                object.source == null || object.where == null
                        ? table(object.source)
                        : "{table: " + table(object.source) + ", where: " + scalar(object.where) + "}");
        lines.put("landing", table(object.landing));
        lines.put("psa", table(object.psa));
        lines.put("columns", mapping(object.columns));
        lines.put("constants", mapping(object.constants));
        lines.put("ignore", list(object.ignore));
        lines.putAll(conventions(object));
        lines.keySet().removeAll(shared);
        lines.values().removeIf(String::isEmpty);
        Map<String, String> references = new LinkedHashMap<>();
        object.references.forEach(link -> references.put(
                scalar(link.name()),
                "{object: " + scalar(link.target().name) + ", columns: " + list(link.columns()) + "}"));
        text.append('\n');
        comments("  ", object.notes);
        block("  ", scalar(object.name), lines);
        block("    ", "references", references);
    }

    /** Those that differ from the defaults. */
    private static Map<String, String> conventions(DraftObject object) {
        Map<String, String> lines = new LinkedHashMap<>();
        object.technical.forEach((role, column) -> {
            if (!column.equalsIgnoreCase(Conventions.DEFAULT.column(role))) {
                lines.put(role.key(), scalar(column));
            }
        });
        Indicators known = object.indicators;
        if (!known.equals(Conventions.DEFAULT.indicators())) {
            lines.put(
                    "indicators",
                    "{insert: %s, update: %s, delete: %s}"
                            .formatted(scalar(known.insert()), scalar(known.update()), scalar(known.delete())));
        }
        if (object.recipe != Recipe.Named.UNSTATED) {
            lines.put("checksumRecipe", Names.fold(object.recipe.name()));
        }
        if (object.clock.equals(Clock.LOCAL)) {
            lines.put("clock", "local");
        }
        return lines;
    }

    private void block(String indent, String key, Map<String, String> lines) {
        if (!lines.isEmpty()) {
            text.append(indent + key + ":\n");
            lines.forEach((name, value) -> text.append(indent + "  " + name + ": " + value + "\n"));
        }
    }

    private void comments(String indent, Collection<String> notes) {
        notes.forEach(note -> text.append(indent + "# " + printable(note) + "\n"));
    }

    private static String table(@Nullable TableName name) {
        return name == null
                ? ""
                : scalar(name.format(
                        part -> part.matches("[\\p{L}\\d_]+") ? part : "[" + part.replace("]", "]]") + "]"));
    }

    private static String list(Collection<String> values) {
        return values.isEmpty() ? "" : values.stream().map(DraftWriter::scalar).collect(joining(", ", "[", "]"));
    }

    private static String mapping(Map<String, String> values) {
        return values.isEmpty()
                ? ""
                : values.entrySet().stream()
                        .map(entry -> scalar(entry.getKey()) + ": " + scalar(entry.getValue()))
                        .collect(joining(", ", "{", "}"));
    }

    private static String scalar(String value) {
        return PLAIN.matcher(value).matches()
                ? value
                : '"' + printable(value.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
    }

    /** Java's escapes for control characters are YAML's too. */
    private static String printable(String value) {
        return UNPRINTABLE
                .matcher(value)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group().equals("\u007f") ? "\\x7F" : StringEscapeUtils.escapeJava(found.group())));
    }
}
