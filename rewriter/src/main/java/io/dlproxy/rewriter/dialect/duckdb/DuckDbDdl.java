package io.dlproxy.rewriter.dialect.duckdb;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.dialect.Ddl;
import io.dlproxy.rewriter.print.Syntax;
import java.util.List;

record DuckDbDdl(Syntax syntax) implements Ddl {
    @Override
    public String createSchema(String name) {
        return "CREATE SCHEMA IF NOT EXISTS " + syntax.quote(name);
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
