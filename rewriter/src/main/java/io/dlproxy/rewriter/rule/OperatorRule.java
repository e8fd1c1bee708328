package io.dlproxy.rewriter.rule;

import io.dlproxy.rewriter.algebra.Algebra;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Operator;
import io.dlproxy.rewriter.algebra.OperatorNode;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.With;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;

/** A rule that gives one of our operators a plan. */
abstract class OperatorRule<T extends Operator> extends Rule<OperatorNode> {
    private final Class<T> matched;

    OperatorRule(Class<T> matched) {
        super(OperatorNode.class);
        this.matched = matched;
    }

    /** A plan that has the operator's columns, or nothing if the rule does not apply. */
    abstract Optional<Rel> plan(T operator, List<Input> inputs, Trace trace);

    @Override
    final Optional<RelNode> apply(OperatorNode node, Trace trace) {
        return matched.isInstance(node.operator())
                ? plan(matched.cast(node.operator()), node.inputs(), trace)
                        .map(plan -> retyped(With.defineCtes(plan.node()), node.getRowType()))
                : Optional.empty();
    }

    /** Calcite wants the same types back, down to their nullability. These casts are not printed. */
    private static RelNode retyped(RelNode plan, RelDataType wanted) {
        if (RelOptUtil.areRowTypesEqual(plan.getRowType(), wanted, false)) {
            return plan;
        }
        RexBuilder rex = plan.getCluster().getRexBuilder();
        List<RexNode> values = wanted.getFieldList().stream()
                .map(field -> rex.makeAbstractCast(field.getType(), rex.makeInputRef(plan, field.getIndex()), false))
                .toList();
        return Algebra.project(plan, values, position -> "", List.of());
    }
}
