package io.dlproxy.rewriter.algebra;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.table.Column;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One reading of a table's rows: its relation, and the field of each column. */
public record TableScan(Rel rel, Map<Column, Field> fields) {
    /** Makes a field for each column, and the relation from those. */
    public static TableScan of(List<Column> columns, Function<List<Field>, Rel> relation) {
        Map<Column, Field> fields = new LinkedHashMap<>();
        columns.forEach(column -> fields.put(column, Field.of(column)));
        return new TableScan(relation.apply(List.copyOf(fields.values())), fields);
    }

    public Field get(Column column) {
        return requireNonNull(fields.get(column));
    }

    public List<Field> get(List<Column> columns) {
        return columns.stream().map(this::get).toList();
    }

    /** The same columns of other rows, which must have these fields. */
    public TableScan among(Rel rows) {
        List<Field> own = List.copyOf(fields.values());
        return new TableScan(rows.fields().equals(own) ? rows : rows.select(own), fields);
    }
}
