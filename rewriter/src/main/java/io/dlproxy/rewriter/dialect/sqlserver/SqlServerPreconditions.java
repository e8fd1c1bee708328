package io.dlproxy.rewriter.dialect.sqlserver;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.dialect.Preconditions;
import io.dlproxy.rewriter.print.Syntax;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Security policies, masked columns, foreign keys with a delete action, and INSTEAD OF triggers. */
final class SqlServerPreconditions implements Preconditions {
    private static final String WITHOUT_LOADS = "without loads";
    private static final String WITHOUT_SECURITY = "without security";

    /** Babelfish has neither policies nor masks, and no system views for them. */
    private static final String EDITION =
            """
            SELECT CASE WHEN %s THEN '%s' WHEN OBJECT_ID(N'sys.security_predicates') IS NULL THEN '%s' ELSE '' END""".formatted(SqlServerMetadata.IS_FABRIC_OR_SYNAPSE, WITHOUT_LOADS, WITHOUT_SECURITY);

    private final Syntax syntax;
    private final Definitions definitions;
    private final List<String> edition;

    SqlServerPreconditions(Syntax syntax, Definitions definitions) throws SQLException {
        this.syntax = syntax;
        this.definitions = definitions;
        this.edition = definitions.texts(EDITION);
    }

    @Override
    public void requireLoads() {
        if (edition.contains(WITHOUT_LOADS)) {
            throw DlproxyException.ofStatement(
                    "a load needs application locks and savepoints, which Fabric's warehouse and"
                            + " Synapse lack. Run it on SQL Server or Azure SQL.");
        }
    }

    @Override
    public List<String> queries(List<Use> uses) throws SQLException {
        boolean secured = !edition.contains(WITHOUT_SECURITY);
        boolean seesBehindViews = seesBehindViews();
        Set<String> rights = new LinkedHashSet<>();
        Set<String> queries = new LinkedHashSet<>();
        for (Use use : uses) {
            boolean view = use.table().isView();
            Map<TableName, Set<String>> tables = view && seesBehindViews
                    ? definitions.columnsBehind(use.table().name())
                    : Map.of(
                            use.table().name(),
                            new LinkedHashSet<>(
                                    use.columns().stream().map(Column::name).toList()));
            if (seesBehindViews && use.access() != Access.NONE) {
                rights.add(unseenDefinitions(use.table().name()));
                tables.keySet().forEach(table -> rights.add(unseenDefinitions(table)));
            }
            tables.forEach((table, columns) -> {
                if (secured && use.access() != Access.NONE) {
                    queries.add(hiddenRows(table, !view));
                }
                if (secured && !columns.isEmpty()) {
                    queries.add(maskedColumn(table, columns));
                }
                if (use.access().deletes()) {
                    queries.add(deleteAction(table));
                }
                if (use.access() == Access.MOVE && view) {
                    queries.add(hiddenColumn(table, use.columns()));
                }
            });
            if (use.access() == Access.MOVE) {
                queries.add(replacedDelete(use.table().name()));
                tables.keySet().forEach(table -> queries.add(replacedDelete(table)));
            }
        }
        List<String> all = new ArrayList<>(rights);
        all.addAll(queries);
        return all;
    }

    private boolean seesBehindViews() {
        return !edition.contains(WITHOUT_SECURITY) && !edition.contains(WITHOUT_LOADS);
    }

    @Override
    public Optional<String> discardsInserts(Table target) throws SQLException {
        Set<TableName> tables = new LinkedHashSet<>(List.of(target.name()));
        if (target.isView() && seesBehindViews()) {
            tables.addAll(definitions.columnsBehind(target.name()).keySet());
        }
        return Optional.of(tables.stream()
                .map(table -> "SELECT 1 AS one FROM " + insteadOf("INSERT", table) + "\nUNION ALL SELECT 1 FROM "
                        + sys(table) + ".indexes WHERE object_id = " + id(table) + " AND [ignore_dup_key] = 1")
                .collect(joining("\nUNION ALL ")));
    }

    /** OUTPUT would give the rows that the DELETE asked for, whatever became of them. */
    private String replacedDelete(TableName table) {
        return "SELECT TOP (1) "
                + message(REPLACED_DELETE, syntax.literal(table.toString()), "N'the trigger ' + t.name") + "\nFROM "
                + insteadOf("DELETE", table);
    }

    private String insteadOf(String event, TableName table) {
        return """
                %1$s.triggers AS t JOIN %1$s.trigger_events AS e ON e.object_id = t.object_id AND e.type_desc = N'%2$s'
                WHERE t.parent_id = %3$s AND t.is_instead_of_trigger = 1 AND t.is_disabled = 0""".formatted(sys(table), event, id(table));
    }

    private String hiddenColumn(TableName table, List<Column> shown) {
        return "SELECT TOP (1) %s\nFROM %s.columns AS c WHERE c.object_id = %s AND c.is_computed = 0 AND c.name NOT IN (%s)"
                .formatted(
                        message(HIDDEN_COLUMN, syntax.literal(table.toString()), "c.name"),
                        sys(table),
                        id(table),
                        shown.stream()
                                .map(column -> syntax.literal(column.name()))
                                .collect(joining(", ")));
    }

    /** The system views show a login no policy, view or foreign key that it has no right on, though each takes effect. */
    private String unseenDefinitions(TableName table) {
        return "SELECT "
                + message(
                        "this login cannot see whether policies, masks or foreign keys affect the load. Grant it VIEW"
                                + " DEFINITION on the database %s.",
                        database(table))
                + " WHERE " + lacks("VIEW DEFINITION", table);
    }

    /** A policy binds every login, but may admit all rows to this one. Behind a view, the login may not count them. */
    private String hiddenRows(TableName table, boolean countable) {
        String fewerRows =
                "(SELECT COUNT_BIG(*) FROM %s) < (SELECT SUM([rows]) FROM %s.partitions WHERE object_id = %s AND index_id < 2)"
                        .formatted(table.format(syntax::quote), sys(table), id(table));
        String filtered = """
                EXISTS (SELECT 1 FROM %1$s.security_predicates AS f JOIN %1$s.security_policies AS p ON p.object_id = f.object_id
                  WHERE f.target_object_id = %2$s AND f.predicate_type = 0 AND p.is_enabled = 1)""".formatted(sys(table), id(table));
        return "SELECT "
                + message(
                        "row security may hide rows of %s from this load, which would take them for absent. Have its"
                                + " security policy admit all rows to this login"
                                + (countable ? "." : ", and name the table in place of its view."),
                        syntax.literal(table.toString()))
                + "\nWHERE "
                + (countable
                        ? "CASE WHEN NOT " + filtered + " THEN 0\n  WHEN " + fewerRows + " THEN 1 ELSE 0 END = 1"
                        : filtered);
    }

    /** Before SQL Server 2022, UNMASK is a right on the database alone, and asking for a column's gives NULL. */
    private String maskedColumn(TableName table, Collection<String> columns) {
        return """
                SELECT TOP (1) %s
                FROM %s.columns AS c
                WHERE c.object_id = %s AND c.is_masked = 1 AND c.name IN (%s)
                  AND %s
                  AND COALESCE(HAS_PERMS_BY_NAME(%s, N'OBJECT', N'UNMASK', QUOTENAME(c.name), N'COLUMN'), 0) = 0""".formatted(
                        message(
                                "%s.%s is masked for this login, so the load would take the masks for its values. Grant it UNMASK.",
                                syntax.literal(table.toString()), "c.name"),
                        sys(table),
                        id(table),
                        columns.stream().map(syntax::literal).collect(joining(", ")),
                        lacks("UNMASK", table),
                        syntax.literal(table.format(syntax::quote)));
    }

    private String deleteAction(TableName table) {
        return """
                SELECT TOP (1) %s
                FROM %2$s.foreign_keys AS k
                JOIN %2$s.tables AS t ON t.object_id = k.parent_object_id JOIN %2$s.schemas AS s ON s.schema_id = t.schema_id
                WHERE k.referenced_object_id = %3$s AND k.delete_referential_action <> 0 AND k.is_disabled = 0""".formatted(
                        message(DELETE_ACTION, syntax.literal(table.toString()), "s.name + N'.' + t.name"),
                        sys(table),
                        id(table));
    }

    /** The column {@code problem}, with one of these expressions in place of each %s. */
    private String message(String format, String... values) {
        return syntax.literal(ErrorCode.UNSAFE_TABLE.raised(format))
                        .replace("%s", "' + %s + N'")
                        .formatted((Object[]) values)
                + " AS problem";
    }

    private String lacks(String right, TableName table) {
        return "COALESCE(HAS_PERMS_BY_NAME(QUOTENAME(" + database(table) + "), N'DATABASE', N'" + right + "'), 0) = 0";
    }

    private String database(TableName table) {
        return table.database() == null ? "DB_NAME()" : syntax.literal(table.database());
    }

    private String sys(TableName table) {
        return table.database() == null ? "sys" : syntax.quote(table.database()) + ".sys";
    }

    private String id(TableName table) {
        return "OBJECT_ID(" + syntax.literal(table.format(syntax::quote)) + ")";
    }
}
