package io.dlproxy.rewriter.algebra;

import io.dlproxy.catalog.table.Table;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/** The leaf of a plan. */
public final class TableRead extends AbstractRelNode {
    private final Table table;
    private final String alias;

    TableRead(RelOptCluster cluster, Table table, String alias, RelDataType rowType) {
        super(cluster, cluster.traitSet());
        this.table = table;
        this.alias = alias;
        this.rowType = rowType;
    }

    public Table table() {
        return table;
    }

    public String alias() {
        return alias;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("table", table.name()).item("alias", alias);
    }
}
