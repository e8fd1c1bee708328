package io.dlproxy.rewriter.algebra;

import io.dlproxy.catalog.table.Column;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** An operator's input: some rows of a table, with all its columns. */
public record Input(List<Column> columns, RelNode node) {
    public static Input of(TableScan rows) {
        return new Input(List.copyOf(rows.fields().keySet()), rows.rel().node());
    }

    /** A fresh reading, so that one plan can read the rows several times. */
    public TableScan read() {
        return TableScan.of(columns, fields -> new Rel(node, fields));
    }

    /** Whether it may lack some of the table's rows. */
    public boolean isFiltered() {
        return !(node.stripped() instanceof CatalogScan);
    }
}
