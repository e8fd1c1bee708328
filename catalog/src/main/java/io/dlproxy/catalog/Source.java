package io.dlproxy.catalog;

import org.jspecify.annotations.Nullable;

/** Where an object's full extract lies. */
public sealed interface Source {
    TableName table();

    /** A condition in the SQL of the table's engine. The extract is the rows that meet it. */
    @Nullable
    String where();

    /** On the warehouse's server, where a query can join it. */
    record Local(TableName table, @Nullable String where) implements Source {}

    /** On the server that an entry under {@code connections:} names. */
    record Remote(
            String connection, TableName table, @Nullable String where) implements Source {}
}
