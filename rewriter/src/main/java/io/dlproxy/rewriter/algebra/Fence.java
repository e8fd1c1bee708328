package io.dlproxy.rewriter.algebra;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;

/**
 * An optimization fence: the same rows behind {@code LIMIT 2^60}, past which no engine pushes a filter and into which it
 * inlines nothing.
 */
public final class Fence extends SingleRel {
    public static final long LIMIT = 1L << 60;

    Fence(RelNode input) {
        super(input.getCluster(), input.getTraitSet(), input);
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Fence(sole(inputs));
    }
}
