package io.dlproxy.rewriter.dialect.duckdb;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.dialect.Ddl;
import io.dlproxy.rewriter.print.Syntax;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

record DuckDbDdl(Syntax syntax) implements Ddl {
    @Override
    public String createSchema(@Nullable String database, String name) {
        return "CREATE SCHEMA IF NOT EXISTS " + (database == null ? "" : syntax.quote(database) + ".")
                + syntax.quote(name);
    }

    /** DuckDB adds no column with a constraint. */
    @Override
    public List<String> addColumn(TableName table, Column column) {
        String add = "ALTER TABLE " + table.format(syntax::quote) + " ADD COLUMN " + syntax.quote(column.name()) + " "
                + definition(column.type());
        return column.nullable() ? List.of(add) : List.of(add, alter(table, column) + "SET NOT NULL");
    }

    @Override
    public List<String> alterColumn(Table table, Column from, Column to) {
        List<String> statements = new ArrayList<>();
        if (!from.type().equals(to.type())) {
            statements.add(alter(table.name(), from) + "TYPE " + definition(to.type()));
        }
        if (from.nullable() != to.nullable()) {
            statements.add(alter(table.name(), from) + (to.nullable() ? "DROP" : "SET") + " NOT NULL");
        }
        return statements;
    }

    private String alter(TableName table, Column column) {
        return "ALTER TABLE " + table.format(syntax::quote) + " ALTER COLUMN " + syntax.quote(column.name()) + " ";
    }

    @Override
    public List<String> alterColumns(Definitions definitions, Table table, Map<Column, Column> changes)
            throws SQLException {
        return new DuckDbAlteration(this, definitions, table, changes).statements();
    }

    @Override
    public String commentQuery(TableName table, Column column) {
        return "SELECT comment FROM duckdb_columns() WHERE " + isOf(table) + " AND column_name = "
                + syntax.literal(column.name());
    }

    /** The condition for a system view's rows about the table. */
    String isOf(TableName table) {
        return "database_name = " + (table.database() == null ? "current_database()" : syntax.literal(table.database()))
                + " AND schema_name = " + syntax.literal(String.valueOf(table.schema())) + " AND table_name = "
                + syntax.literal(table.name());
    }

    @Override
    public String comment(TableName table, Column column, String text, boolean replaces) {
        return "COMMENT ON COLUMN " + table.format(syntax::quote) + "." + syntax.quote(column.name()) + " IS "
                + syntax.literal(text);
    }

    /** In {@code a.b}, a may be a database. */
    @Override
    public TableName qualified(Definitions definitions, TableName name) throws SQLException {
        String database = name.database();
        String schema = name.schema();
        if (database == null
                && schema != null
                && spelled(
                                definitions,
                                "database_name FROM duckdb_databases() WHERE database_name <> current_database() AND lower(database_name)",
                                schema)
                        .isPresent()) {
            return qualified(definitions, new TableName(schema, "main", name.name()));
        }
        if (schema == null) {
            schema = database != null
                    ? "main"
                    : definitions.texts("SELECT current_schema()").stream()
                            .findFirst()
                            .orElse("main");
        }
        database = database == null
                ? definitions.currentDatabase()
                : spelled(definitions, "database_name FROM duckdb_databases() WHERE lower(database_name)", database)
                        .orElse(database);
        return new TableName(
                database,
                spelled(
                                definitions,
                                "schema_name FROM duckdb_schemas() WHERE database_name = " + syntax.literal(database)
                                        + " AND lower(schema_name)",
                                schema)
                        .orElse(schema),
                name.name());
    }

    /** The database's own spelling of a name, by a query that lacks its SELECT and its last operand. */
    private Optional<String> spelled(Definitions definitions, String query, String name) throws SQLException {
        return definitions.texts("SELECT " + query + " = lower(" + syntax.literal(name) + ")").stream()
                .findFirst();
    }

    @Override
    public TableName temporary(String name) {
        return new TableName("temp", "main", name);
    }

    @Override
    public List<String> identity(TableName table) {
        String sequence = sibling(table, table.name() + "_id").format(syntax::quote);
        return List.of(
                "CREATE SEQUENCE IF NOT EXISTS " + sequence,
                "bigint DEFAULT nextval(" + syntax.literal(sequence) + ")");
    }

    @Override
    public ColumnType text(int size) {
        return DuckDbTypes.of("VARCHAR", null);
    }

    @Override
    public ColumnType bytes(int size) {
        return DuckDbTypes.of("BLOB", null);
    }

    static TableName sibling(TableName table, String name) {
        return new TableName(table.database(), table.schema(), name);
    }
}
