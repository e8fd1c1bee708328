package io.dlproxy.rewriter.algebra;

import io.dlproxy.catalog.table.Table;
import org.apache.calcite.plan.RelOptAbstractTable;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.ImmutableBitSet;

/** A table as Calcite sees it, with its types, nullability and unique keys. */
final class CatalogTable extends RelOptAbstractTable {
    final Table table;

    @SuppressWarnings("NullAway") // Calcite looks no table up, so there is no schema
    CatalogTable(Table table, RelDataType rowType) {
        super(null, table.name().toString(), rowType);
        this.table = table;
    }

    @Override
    public boolean isKey(ImmutableBitSet columns) {
        return table.isUnique(
                columns.asList().stream().map(table.columns()::get).toList());
    }
}
