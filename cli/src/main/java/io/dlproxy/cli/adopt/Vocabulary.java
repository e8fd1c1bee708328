package io.dlproxy.cli.adopt;

import io.dlproxy.catalog.Conventions;
import io.dlproxy.catalog.Conventions.Indicators;
import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What each generation of warehouses calls its technical columns and its indicators. */
final class Vocabulary {
    static final Indicators WORDS = new Indicators("Insert", "Change", "Delete");

    private static final List<Indicators> FAMILIES = List.of(
            Conventions.DEFAULT.indicators(),
            WORDS,
            new Indicators("I", "U", "D"),
            new Indicators("I", "C", "D"),
            new Indicators("Insert", "Update", "Delete"));

    private static final Map<Role, List<String>> OLD_NAMES = Map.of(
            Role.INSCRIPTION_TIMESTAMP, List.of("LOAD_DATETIME"),
            Role.INSCRIPTION_RECORD_ID, List.of("SOURCE_ROW_ID"),
            Role.SOURCE_TIMESTAMP, List.of("EVENT_DATETIME"),
            Role.CHANGE_DATA_INDICATOR, List.of("CDC_OPERATION"),
            Role.AUDIT_TRAIL_ID, List.of("ETL_INSERT_RUN_ID", "MODULE_INSTANCE_ID"),
            Role.CHECKSUM, List.of("HASH_FULL_RECORD"));

    private Vocabulary() {}

    /** A name without its case and separators. */
    static String bare(String name) {
        return Names.fold(name).replaceAll("[\\s_-]", "");
    }

    /** The column of that name, or else one that spells it with other separators. */
    static Optional<Column> spelled(Table table, String name) {
        return table.column(name)
                .or(() -> table.columns().stream()
                        .filter(column -> bare(column.name()).equals(bare(name)))
                        .findFirst());
    }

    /** The technical columns of a landing table or PSA; empty for any other table. */
    static Map<Role, String> technical(Table table) {
        List<Role> needed = List.of(Role.INSCRIPTION_TIMESTAMP, Role.CHANGE_DATA_INDICATOR);
        // Beside today's names, a column such as EVENT_DATETIME is the source's own.
        boolean modern =
                needed.stream().allMatch(role -> spelled(table, role.name()).isPresent());
        Map<Role, String> found = new EnumMap<>(Role.class);
        OLD_NAMES.forEach((role, old) -> Stream.concat(Stream.of(role.name()), modern ? Stream.empty() : old.stream())
                .flatMap(name -> spelled(table, name).stream())
                .findFirst()
                .ifPresent(column -> found.put(role, column.name())));
        return found.keySet().containsAll(needed) ? found : Map.of();
    }

    static Optional<Column> recordSource(Table table) {
        return spelled(table, "RECORD_SOURCE").or(() -> spelled(table, "RECORD_SOURCE_INDICATOR"));
    }

    /** The indicators that usually go with a column of that name. */
    static Indicators usualIndicators(String column) {
        return bare(column).equals(bare("CDC_OPERATION")) ? WORDS : Conventions.DEFAULT.indicators();
    }

    /** The indicators that cover most of the stored values, spelled as those are. On a tie, the {@code usual} ones. */
    static Indicators indicators(List<String> stored, Indicators usual) {
        Indicators best = Stream.concat(Stream.of(usual), FAMILIES.stream())
                .min(Comparator.comparingInt(family -> outside(family, stored).size()))
                .orElseThrow();
        UnaryOperator<String> spelling = word ->
                stored.stream().filter(word::equalsIgnoreCase).findFirst().orElse(word);
        return new Indicators(
                spelling.apply(best.insert()), spelling.apply(best.update()), spelling.apply(best.delete()));
    }

    static List<String> outside(Indicators family, List<String> stored) {
        List<String> known = List.of(family.insert(), family.update(), family.delete());
        return stored.stream().filter(value -> !Names.contains(known, value)).toList();
    }
}
