package io.dlproxy.rewriter.dialect.sqlserver;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.dialect.Ddl;
import io.dlproxy.rewriter.print.Syntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

record SqlServerDdl(Syntax syntax) implements Ddl {
    @Override
    public String createSchema(@Nullable String database, String name) {
        String create = "IF SCHEMA_ID(" + syntax.literal(name) + ") IS NULL EXEC("
                + syntax.literal("CREATE SCHEMA " + syntax.quote(name)) + ")";
        return in(database, create);
    }

    /** Runs a statement that takes no database's name in that database. */
    private String in(@Nullable String database, String statement) {
        return database == null
                ? statement
                : "EXEC " + syntax.quote(database) + ".sys.sp_executesql " + syntax.literal(statement);
    }

    @Override
    public List<String> addColumn(TableName table, Column column) {
        return List.of("ALTER TABLE " + table.format(syntax::quote) + " ADD " + definition(column));
    }

    @Override
    public List<String> alterColumn(Table table, Column from, Column to) {
        return from.type().equals(to.type()) && from.nullable() == to.nullable()
                ? List.of()
                : List.of("ALTER TABLE " + table.name().format(syntax::quote) + " ALTER COLUMN " + definition(to));
    }

    private String definition(Column column) {
        return syntax.quote(column.name()) + " " + definition(column.type())
                + (column.nullable() ? " NULL" : " NOT NULL");
    }

    @Override
    public TableName temporary(String name) {
        return new TableName(null, null, "#" + name);
    }

    @Override
    public List<String> identity(TableName table) {
        return List.of("bigint IDENTITY");
    }

    @Override
    public ColumnType text(int size) {
        return SqlServerTypes.string("nvarchar", size, null);
    }

    @Override
    public ColumnType bytes(int size) {
        return SqlServerTypes.string(size == 16 ? "binary" : "varbinary", size, null);
    }
}
