package io.dlproxy.catalog;

/** Where an object's full extract lies. */
public sealed interface Source {
    TableName table();

    /** On the warehouse's server, where a query can join it. */
    record Local(TableName table) implements Source {}

    /** On the server that an entry under {@code connections:} names. */
    record Remote(String connection, TableName table) implements Source {}
}
