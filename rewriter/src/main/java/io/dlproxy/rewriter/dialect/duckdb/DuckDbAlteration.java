package io.dlproxy.rewriter.dialect.duckdb;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Rel;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Alters a table's columns. DuckDB does so only while the table has no index of the user's, and never changes the type
 * of a column in a key: for that, the rows move into a new table.
 */
record DuckDbAlteration(DuckDbDdl ddl, Definitions definitions, Table table, Map<Column, Column> changes) {
    private static final String OLD = "dlproxy is rebuilding";

    List<String> statements() throws SQLException {
        List<String> statements = new ArrayList<>();
        for (String index : texts("index_name", "duckdb_indexes()")) {
            statements.add("DROP INDEX " + quoted(DuckDbDdl.sibling(table.name(), index)));
        }
        boolean rebuilds = changes.keySet().stream().anyMatch(this::changesKey);
        statements.addAll(rebuilds ? rebuild() : alters());
        statements.addAll(texts("rtrim(sql, ';')", "duckdb_indexes()"));
        return statements;
    }

    private boolean changesKey(Column column) {
        return !column.type().equals(after(column).type())
                && table.indexes().stream().anyMatch(index -> index.columns().contains(column));
    }

    private Column after(Column column) {
        return changes.getOrDefault(column, column);
    }

    private List<String> alters() {
        return changes.keySet().stream()
                .filter(column -> !changesKey(column))
                .flatMap(column -> ddl.alterColumn(table, column, after(column)).stream())
                .toList();
    }

    private List<String> rebuild() throws SQLException {
        String name = quoted(table.name());
        String old = quoted(DuckDbDdl.sibling(table.name(), OLD));
        return Rel.concat(
                List.of(
                        "ALTER TABLE " + name + " RENAME TO " + ddl.syntax().quote(OLD),
                        "CREATE TABLE " + name + " " + definition()),
                alters(),
                List.of(copy(old, name), "DROP TABLE " + old),
                comments("TABLE " + name, "''", "duckdb_tables()"),
                comments("COLUMN " + name, "'.\"' || replace(column_name, '\"', '\"\"') || '\"'", "duckdb_columns()"));
    }

    /** An INSERT of no rows would hide those of a large load that follows it; see {@link DuckDbStepPrinter}. */
    private String copy(String old, String name) throws SQLException {
        if (definitions.texts("SELECT 1 FROM " + name + " LIMIT 1").isEmpty()) {
            String problem =
                    ErrorCode.STALE_PLAN.raised(table.name() + " was empty when this was planned. Plan it again.");
            return "SELECT error(" + ddl.syntax().literal(problem) + ") FROM " + old;
        }
        String columns = table.columns().stream()
                .filter(column -> column.filling() != Column.Filling.COMPUTED)
                .map(column -> ddl.syntax().quote(column.name()))
                .collect(joining(", "));
        return "INSERT INTO " + name + " (" + columns + ") SELECT " + columns + " FROM " + old;
    }

    /** The table's own definition from its first parenthesis on, so with its defaults and constraints, and with the key's new types. */
    private String definition() throws SQLException {
        String sql = String.join("", texts("rtrim(sql, ';')", "duckdb_tables()"));
        StringBuilder definition = new StringBuilder();
        int copied = 0;
        for (Column column : table.columns()) {
            Matcher found = Pattern.compile((copied == 0 ? "\\(" : ", ") + "(?:" + Pattern.quote(column.name()) + "|"
                            + Pattern.quote(ddl.syntax().quote(column.name())) + ") ")
                    .matcher(sql);
            if (!found.find(copied)) {
                throw DlproxyException.ofCatalog("the key of " + table.name()
                        + " needs a wider type, and the table cannot be rebuilt. Do so by hand.");
            }
            definition.append(sql, copied == 0 ? found.start() : copied, found.end());
            copied = found.end();
            if (sql.startsWith(column.type().declaration(), copied)) {
                copied += column.type().declaration().length();
                definition.append(
                        (changesKey(column) ? after(column) : column).type().declaration());
            }
        }
        return definition.append(sql.substring(copied)).toString();
    }

    private List<String> comments(String owner, String suffix, String view) throws SQLException {
        return texts(
                ddl.syntax().literal("COMMENT ON " + owner) + " || " + suffix
                        + " || ' IS ''' || replace(comment, '''', '''''') || ''''",
                view);
    }

    private List<String> texts(String value, String view) throws SQLException {
        return definitions.texts(
                "SELECT " + value + " FROM " + view + " WHERE " + ddl.isOf(table.name()) + " ORDER BY 1");
    }

    private String quoted(TableName name) {
        return name.format(ddl.syntax()::quote);
    }
}
