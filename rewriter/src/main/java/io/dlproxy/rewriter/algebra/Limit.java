package io.dlproxy.rewriter.algebra;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;

/** {@code left LIMIT (right)}: the right input is a scalar subquery, which Calcite's own limit would hide from rules. */
public final class Limit extends BiRel {
    Limit(RelNode rows, RelNode count) {
        super(rows.getCluster(), rows.getTraitSet(), rows, count);
    }

    @Override
    protected RelDataType deriveRowType() {
        return left.getRowType();
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Limit(inputs.get(0), inputs.get(1));
    }
}
