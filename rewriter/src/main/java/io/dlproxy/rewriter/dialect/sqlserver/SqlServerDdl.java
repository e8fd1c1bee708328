package io.dlproxy.rewriter.dialect.sqlserver;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.dialect.Ddl;
import io.dlproxy.rewriter.print.Syntax;
import java.util.List;

record SqlServerDdl(Syntax syntax) implements Ddl {
    @Override
    public String createSchema(String name) {
        return "IF SCHEMA_ID(" + syntax.literal(name) + ") IS NULL EXEC("
                + syntax.literal("CREATE SCHEMA " + syntax.quote(name)) + ")";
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
