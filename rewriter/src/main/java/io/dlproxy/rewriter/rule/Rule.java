package io.dlproxy.rewriter.rule;

import java.util.Optional;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;

/** A rule that replaces one node by an equivalent one. {@code explain} names it by its class. */
abstract class Rule<N extends RelNode> extends RelOptRule {
    @SuppressWarnings("deprecation") // the successor, RelRule, needs generated configuration classes
    Rule(Class<N> matched) {
        super(operand(matched, any()));
    }

    /** The replacement, or nothing if the rule does not apply. */
    abstract Optional<RelNode> apply(N node, Trace trace);

    @Override
    public void onMatch(RelOptRuleCall call) {
        Trace trace = call.getPlanner().getContext().unwrapOrThrow(Trace.class);
        apply(call.rel(0), trace).ifPresent(call::transformTo);
    }
}
