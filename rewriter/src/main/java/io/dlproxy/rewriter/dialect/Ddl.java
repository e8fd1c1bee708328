package io.dlproxy.rewriter.dialect;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.ColumnType;
import java.util.List;

/** How an engine defines schemas, tables and columns. */
public interface Ddl {
    /** Creates the schema unless it exists. */
    String createSchema(String name);

    /** The name of a table that only this session sees. */
    TableName temporary(String name);

    /** The type as a column's definition states it. */
    default String definition(ColumnType type) {
        return type.declaration() + (type.collation() == null ? "" : " COLLATE " + type.collation());
    }

    /** The statements that an id column needs before its table, and last the column's own definition. */
    List<String> identity(TableName table);

    /** A type for any text of up to that many characters. */
    ColumnType text(int size);

    /** A type for that many bytes. */
    ColumnType bytes(int size);
}
