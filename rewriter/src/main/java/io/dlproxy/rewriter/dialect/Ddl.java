package io.dlproxy.rewriter.dialect;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.table.Table;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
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

    /** The same for several columns, each with what it becomes. What depends on them is dropped first, and made again. */
    List<String> alterColumns(Definitions definitions, Table table, Map<Column, Column> changes) throws SQLException;

    /** A query for the text that {@link #comment} has given the column. */
    String commentQuery(TableName table, Column column);

    /** Keeps a text with a column. {@code replaces} says whether it has one. */
    String comment(TableName table, Column column, String text, boolean replaces);

    /** The name that {@link Definitions#table} will give a table which is created under this one. */
    TableName qualified(Definitions definitions, TableName name) throws SQLException;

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
