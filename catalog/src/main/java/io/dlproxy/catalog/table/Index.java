package io.dlproxy.catalog.table;

import java.util.List;

/** An index over all of a table's rows, with the plain columns that it starts with. */
public record Index(List<Column> columns, boolean unique, boolean primary) {}
