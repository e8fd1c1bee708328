package io.dlproxy.rewriter.rule;

import static io.dlproxy.rewriter.algebra.Exprs.eq;

import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.plan.Delta;
import io.dlproxy.rewriter.plan.DeltaPlans;
import io.dlproxy.rewriter.plan.LatestRow;
import io.dlproxy.rewriter.plan.PlanBuilder;
import io.dlproxy.rewriter.plan.PsaScan;
import java.util.List;
import java.util.Optional;

/** Finds the changes by looking up each source row's key in the PSA's index, so that no other key's rows are read. */
final class DeltaByLookup extends OperatorRule<Delta> {
    DeltaByLookup() {
        super(Delta.class);
    }

    @Override
    Optional<Rel> plan(Delta delta, List<Input> inputs, Trace trace) {
        PlanBuilder planner = delta.planner();
        Psa psa = delta.extract().psa();
        if (delta.part() == Delta.Part.DELETES
                || new LatestRowCosts(planner.dialect, psa, inputs.get(1)).cheapest(planner.seeks(delta.extract()))
                        != Dialect.LatestRowStrategy.SEEK) {
            return Optional.empty();
        }
        trace.note("chose for " + psa.table().name() + " " + LatestRowByLookup.DESCRIPTION);
        return Optional.of(new DeltaPlans(delta, inputs).twoPasses((source, key) -> {
            PsaScan stored = new PsaScan(planner, psa);
            return new LatestRow.Rows(
                    source.lateral(true, () -> stored.latestWhere(eq(stored.key(), key))), stored, stored.key());
        }));
    }
}
