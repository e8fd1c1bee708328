package io.dlproxy.rewriter.rule;

import static java.util.Objects.requireNonNull;

import io.dlproxy.rewriter.algebra.Algebra;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;

/** Leaves out every column that nothing above it reads. Its phase applies it once, to the root. */
final class ColumnPruning extends Rule<RelNode> {
    private final Predicate<RelNode> worthwhile;

    ColumnPruning() {
        this(node -> true);
    }

    /** It applies only to a plan that has such a node. */
    ColumnPruning(Predicate<RelNode> worthwhile) {
        super(RelNode.class);
        this.worthwhile = worthwhile;
    }

    @Override
    public boolean matches(RelOptRuleCall call) {
        RelNode root = requireNonNull(call.getPlanner().getRoot()).stripped();
        return root.equals(call.rel(0)) && Algebra.hasAny(root, worthwhile);
    }

    @Override
    Optional<RelNode> apply(RelNode root, Trace trace) {
        return Optional.of(prune(root));
    }

    static RelNode prune(RelNode root) {
        return new FieldTrimmer().trim(root, Algebra.columns(root));
    }
}
