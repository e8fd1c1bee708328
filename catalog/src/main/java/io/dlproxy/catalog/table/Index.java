package io.dlproxy.catalog.table;

import java.util.List;

/**
 * An index over all of a table's rows, with the plain columns that it starts with.
 *
 * @param unique whether the engine enforces that
 * @param seekable whether looking up rows through it is cheap
 */
public record Index(List<Column> columns, boolean unique, boolean primary, boolean seekable) {
    public Index(List<Column> columns, boolean unique, boolean primary) {
        this(columns, unique, primary, true);
    }
}
