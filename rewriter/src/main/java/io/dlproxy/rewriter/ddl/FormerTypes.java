package io.dlproxy.rewriter.ddl;

import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.rewriter.dialect.Ddl;
import io.dlproxy.rewriter.dialect.Dialect;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The types that a PSA's columns had before they were widened. A checksum hashes its values' text, and 1.50 becomes
 * 1.5000, so only these can tell that an older one is ours. They are kept in a comment on the checksum column, which
 * every login can read, and which goes wherever the table goes.
 */
public final class FormerTypes {
    private static final String LINE = "dlproxy widening %s: %s %s %s %s | %s | %s";
    private static final Pattern PARSED = Pattern.compile(
            "(?m)^dlproxy widening (?<number>\\d{1,9}): (?<kind>[A-Z_]+) (?<size>\\d{1,10}) (?<scale>-?\\d{1,10})"
                    + " (?<name>[\\w ]+) \\| (?<declaration>[\\w (),]+) \\| (?<column>.+)$");

    private final Ddl ddl;
    private final Psa psa;
    private final String comment;

    /** For each widening, the newest first, the types that it replaced. */
    private final SortedMap<Integer, Map<Column, ColumnType>> widenings = new TreeMap<>(Comparator.reverseOrder());

    /** The PSA must have a checksum. */
    public FormerTypes(Dialect dialect, Definitions definitions, Psa psa) throws SQLException {
        this.ddl = dialect.ddl();
        this.psa = psa;
        this.comment =
                String.join("", definitions.texts(ddl.commentQuery(psa.table().name(), checksum())));
        Matcher line = PARSED.matcher(comment);
        while (line.find()) {
            Optional<Kind> kind = Names.find(List.of(Kind.values()), Kind::name, line.group("kind"));
            Optional<Column> column = psa.table().column(line.group("column"));
            if (kind.isPresent() && column.isPresent()) {
                widenings
                        .computeIfAbsent(Integer.valueOf(line.group("number")), unused -> new HashMap<>())
                        .put(
                                column.get(),
                                new ColumnType(
                                        kind.get(),
                                        line.group("name"),
                                        line.group("declaration"),
                                        (int) Long.parseLong(line.group("size")),
                                        (int) Long.parseLong(line.group("scale")),
                                        null));
            }
        }
    }

    private Column checksum() {
        return psa.column(Role.CHECKSUM).orElseThrow();
    }

    /** For each period between two widenings, the types that differ from today's. */
    public List<Map<Column, ColumnType>> periods() {
        List<Map<Column, ColumnType>> periods = new ArrayList<>();
        Map<Column, ColumnType> types = new HashMap<>();
        for (Map<Column, ColumnType> replaced : widenings.values()) {
            types.putAll(replaced);
            periods.add(Map.copyOf(types));
        }
        return periods;
    }

    /** The statement that records these changes of columns, if any of them changes a value's text. */
    List<String> record(Map<Column, Column> changes, PlannedTables planned) {
        int number = widenings.isEmpty() ? 1 : widenings.firstKey() + 1;
        List<String> lines = changes.entrySet().stream()
                .filter(change ->
                        respells(change.getKey().type(), change.getValue().type()))
                .map(Map.Entry::getKey)
                .map(old -> LINE.formatted(
                        number,
                        old.type().kind(),
                        old.type().size(),
                        old.type().scale(),
                        old.type().name(),
                        old.type().declaration(),
                        old.name()))
                .toList();
        if (lines.isEmpty()) {
            return List.of();
        }
        String text = (comment + "\n" + String.join("\n", lines)).strip();
        planned.answer(
                ddl.commentQuery(psa.table().name(), checksum()), text); // the load that widens tests a checksum too
        return List.of(ddl.comment(psa.table().name(), checksum(), text, !comment.isEmpty()));
    }

    private static boolean respells(ColumnType from, ColumnType to) {
        return !from.equals(to)
                && switch (to.kind()) {
                    case TEXT, INTEGER -> false;
                    case BINARY -> from.isPadded();
                    case DECIMAL -> from.scale() != to.scale();
                    default -> true;
                };
    }
}
