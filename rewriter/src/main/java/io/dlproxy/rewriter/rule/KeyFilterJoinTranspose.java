package io.dlproxy.rewriter.rule;

import io.dlproxy.rewriter.algebra.Algebra;
import io.dlproxy.rewriter.algebra.Fragment;
import java.util.Map;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexNode;

/** Pushes a key filter into a join's left side, unless the join adds rows for the right. */
final class KeyFilterJoinTranspose extends KeyFilterTranspose<Join> {
    KeyFilterJoinTranspose() {
        super(Join.class);
    }

    @Override
    Map<Integer, RexNode> below(Join join, RexNode value) {
        boolean onLeft = Algebra.columns(join.getLeft()).contains(RelOptUtil.InputFinder.bits(value));
        return onLeft && !join.getJoinType().generatesNullsOnLeft() && !Fragment.mayRaise(value)
                ? Map.of(0, value)
                : Map.of();
    }
}
