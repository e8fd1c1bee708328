package io.dlproxy.rewriter.dialect;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How an engine defines schemas, tables and columns. */
public interface Ddl {
    /** Creates the schema in the current database, unless it exists. */
    default String createSchema(String name) {
        return createSchema(null, name);
    }

    /** Creates the schema in a database, or with null in the current one, unless it exists. */
    String createSchema(@Nullable String database, String name);

    /** Adds a column at the table's end. One that allows no NULL can be added only to an empty table. */
    List<String> addColumn(TableName table, Column column);

    /** Gives a column another type, or nullability, or both. */
    List<String> alterColumn(Table table, Column from, Column to);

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
