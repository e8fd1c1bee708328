package io.dlproxy.rewriter.dialect.duckdb;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.dialect.Ddl;
import io.dlproxy.rewriter.print.Syntax;
import java.util.ArrayList;
import java.util.List;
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
