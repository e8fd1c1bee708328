package io.dlproxy.rewriter.algebra;

import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;

/** A reading of a materialized common table expression, which a {@link With} above it defines. */
public final class CteScan extends AbstractRelNode {
    /** The definition as it was built. It identifies the CTE, and is no input, so that a plan stays a tree. */
    final RelNode definition;

    CteScan(RelNode definition) {
        super(definition.getCluster(), definition.getTraitSet());
        this.definition = definition;
        this.rowType = definition.getRowType();
    }

    public int cte() {
        return definition.getId();
    }
}
