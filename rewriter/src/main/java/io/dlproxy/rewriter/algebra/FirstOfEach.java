package io.dlproxy.rewriter.algebra;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;

/** {@code DISTINCT ON}: the rows in an order, and of those that agree in its first {@code keyCount} steps only the first. */
public final class FirstOfEach extends SingleRel {
    private final RelCollation order;
    private final int keyCount;

    public FirstOfEach(RelNode input, RelCollation order, int keyCount) {
        super(input.getCluster(), input.getTraitSet(), input);
        this.order = order;
        this.keyCount = keyCount;
    }

    public RelCollation order() {
        return order;
    }

    public int keyCount() {
        return keyCount;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new FirstOfEach(sole(inputs), order, keyCount);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("order", order).item("keyCount", keyCount);
    }
}
