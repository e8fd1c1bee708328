package io.dlproxy.rewriter.algebra;

import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;

/** Rows that are worked out once, however often the plan reads them: a materialized CTE. */
public final class Shared extends SingleRel {
    Shared(RelNode input) {
        super(input.getCluster(), input.getTraitSet(), input);
    }
}
