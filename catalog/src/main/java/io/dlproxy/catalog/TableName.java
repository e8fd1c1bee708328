package io.dlproxy.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A table or view, with up to three name parts. */
public record TableName(@Nullable String database, @Nullable String schema, String name) {
    public static final String OWN_SCHEMA = "dlproxy";

    private static final Pattern PART = Pattern.compile(
            "\\s*+(?:\\[(?<bracketed>(?:[^]]++|]])++)]|\"(?<quoted>(?:[^\"]++|\"\")++)\"|(?<plain>[^.\\[\"]*+))\\s*+(?<dot>\\.|\\z)");

    /** Reads {@code a.b.c}, each part plain, in brackets or in double quotes; {@code a..c} leaves out the schema. */
    public static Optional<TableName> parse(String text) {
        List<String> parts = new ArrayList<>();
        Matcher part = PART.matcher(text);
        for (int at = 0; part.region(at, text.length()).lookingAt(); at = part.end()) {
            parts.add(unquote(part));
            if (part.group("dot").isEmpty()) {
                return of(parts);
            }
        }
        return Optional.empty();
    }

    public static Optional<TableName> of(List<String> parts) {
        int last = parts.size() - 1;
        if (last > 2 || parts.get(last).isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new TableName(part(parts, last - 2), part(parts, last - 1), parts.get(last)));
    }

    private static @Nullable String part(List<String> parts, int index) {
        return index < 0 || parts.get(index).isEmpty() ? null : parts.get(index);
    }

    private static String unquote(Matcher part) {
        if (part.group("bracketed") != null) {
            return part.group("bracketed").replace("]]", "]");
        }
        if (part.group("quoted") != null) {
            return part.group("quoted").replace("\"\"", "\"");
        }
        return part.group("plain").strip();
    }

    /** Whether it lies in the schema of dlproxy's own tables and exports. */
    public boolean isOurs() {
        return OWN_SCHEMA.equalsIgnoreCase(schema);
    }

    /** The name as its own database knows it. */
    public TableName withoutDatabase() {
        return new TableName(null, schema, name);
    }

    /** The name with each part passed through {@code quote}. */
    public String format(UnaryOperator<String> quote) {
        String qualifier = schema == null ? "" : quote.apply(schema);
        if (database != null) {
            qualifier = quote.apply(database) + "." + qualifier;
        }
        return (qualifier.isEmpty() ? "" : qualifier + ".") + quote.apply(name);
    }

    @Override
    public String toString() {
        return format(part -> part);
    }
}
