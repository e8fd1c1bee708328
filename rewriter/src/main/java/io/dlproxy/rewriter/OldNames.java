package io.dlproxy.rewriter;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.OldName;
import io.dlproxy.catalog.Section;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.scan.StatementPrefilter;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Finds the entry under {@code views:} that a table's name means, as the database would find a table. */
public final class OldNames {
    public static final OldNames NONE = new OldNames(Catalog.NO_VIEWS);

    /** The catalog's spellings of the names, by their last part. */
    private final Map<String, Map<TableName, String>> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private final StatementPrefilter prefilter;

    public OldNames(Section<OldName> views) {
        for (String spelling : views.names()) {
            TableName.parse(spelling)
                    .ifPresent(name -> spellings
                            .computeIfAbsent(name.name(), last -> new LinkedHashMap<>())
                            .put(name, spelling));
        }
        prefilter = StatementPrefilter.alsoFor(spellings.keySet());
    }

    /** The prefilter that notices these names too. */
    public StatementPrefilter prefilter() {
        return prefilter;
    }

    /** Whether any ends in this name. */
    boolean mayInclude(String table) {
        return spellings.containsKey(table);
    }

    /** Decides whether an entry that names no database means this table, which is named in full. */
    @FunctionalInterface
    interface Belonging {
        boolean test(String spelling, TableName table) throws SQLException;
    }

    /** The catalog's spelling of the name that {@code given} stands for. */
    Optional<String> find(
            TableName given,
            Dialect dialect,
            Definitions definitions,
            Rewriter.CatalogSource source,
            Belonging belonging)
            throws SQLException {
        Map<TableName, String> alike = spellings.getOrDefault(given.name(), Map.of());
        TableName typed =
                dialect.qualifiesByDatabaseAlone() ? withDatabaseAsSuch(given, alike.keySet(), definitions) : given;
        String typedSchema = typed.schema();
        if (alike.keySet().stream()
                .allMatch(name ->
                        typedSchema != null && name.schema() != null && !typedSchema.equalsIgnoreCase(name.schema()))) {
            return Optional.empty(); // without a query, which could begin a transaction
        }
        List<String> searchPath = source.searchPath();
        String current = definitions.currentDatabase();
        String database = Objects.requireNonNullElse(typed.database(), current);
        TableName real = typed.schema() != null
                ? null
                : definitions.table(typed).map(Table::name).orElse(null);
        if (real != null && real.database() != null && !real.database().equalsIgnoreCase(database)) {
            return Optional.empty(); // a temporary table hides it
        }
        for (String schema : typed.schema() == null ? searchPath : List.of(typed.schema())) {
            for (Map.Entry<TableName, String> declared : alike.entrySet()) {
                TableName name = declared.getKey();
                if ((name.schema() == null
                                ? Names.contains(searchPath, schema)
                                : schema.equalsIgnoreCase(name.schema()))
                        && (name.database() == null
                                ? belonging.test(declared.getValue(), new TableName(database, schema, typed.name()))
                                : database.equalsIgnoreCase(name.database()))) {
                    return Optional.of(declared.getValue());
                }
            }
            if (real != null && schema.equalsIgnoreCase(real.schema())) {
                break;
            }
        }
        return Optional.empty();
    }

    /** The table that {@code a.t} means, if {@code a} is a database there. */
    private static TableName withDatabaseAsSuch(TableName typed, Set<TableName> declared, Definitions definitions)
            throws SQLException {
        String first = typed.database() == null ? typed.schema() : null;
        if (first == null
                || !(declared.stream().anyMatch(name -> first.equalsIgnoreCase(name.database()))
                        || first.equalsIgnoreCase(definitions.currentDatabase()))) {
            return typed;
        }
        return definitions
                .table(typed)
                .map(Table::name)
                .filter(real -> !first.equalsIgnoreCase(real.schema()))
                .orElse(typed);
    }
}
