package io.dlproxy.rewriter.algebra;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.table.Column;
import java.util.List;
import java.util.Map;

/** One reading of a table: its relation, and the field of each column. */
public record TableScan(Rel rel, Map<Column, Field> fields) {
    public Field get(Column column) {
        return requireNonNull(fields.get(column));
    }

    public List<Field> get(List<Column> columns) {
        return columns.stream().map(this::get).toList();
    }
}
