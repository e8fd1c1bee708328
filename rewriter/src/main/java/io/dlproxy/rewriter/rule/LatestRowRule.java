package io.dlproxy.rewriter.rule;

import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect.LatestRowStrategy;
import io.dlproxy.rewriter.plan.LatestRow;
import java.util.List;
import java.util.Optional;

/** Gives {@link LatestRow} the plan of one strategy, where that is the cheapest. */
abstract class LatestRowRule extends OperatorRule<LatestRow> {
    private final LatestRowStrategy strategy;

    LatestRowRule(LatestRowStrategy strategy) {
        super(LatestRow.class);
        this.strategy = strategy;
    }

    abstract Rel plan(LatestRow latest, List<Input> inputs);

    /** The strategy and its reason, for {@code explain}. */
    abstract String describe(LatestRow latest, LatestRowCosts costs);

    @Override
    final Optional<Rel> plan(LatestRow latest, List<Input> inputs, Trace trace) {
        LatestRowCosts costs = new LatestRowCosts(latest.planner().dialect, latest.psa(), inputs.get(0));
        if (strategy != (latest.wholeKeys() ? costs.cheapest(costs.findsEveryKey()) : LatestRowStrategy.WINDOW)) {
            return Optional.empty();
        }
        trace.note("chose for " + latest.psa().table().name() + " " + describe(latest, costs));
        return Optional.of(plan(latest, inputs));
    }
}
