package io.dlproxy.rewriter.rule;

import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.le;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.when;
import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect.LatestRowStrategy;
import io.dlproxy.rewriter.plan.PlanBuilder;
import io.dlproxy.rewriter.plan.PsaScan;
import io.dlproxy.rewriter.plan.Versions;
import java.util.List;
import java.util.Optional;

/** The as-of plan for a history at one moment: each key's latest row that has started, which ends where the next starts. */
final class VersionsAtInstant extends OperatorRule<Versions> {
    VersionsAtInstant() {
        super(Versions.class);
    }

    @Override
    Optional<Rel> plan(Versions versions, List<Input> inputs, Trace trace) {
        PlanBuilder planner = versions.planner();
        Psa psa = versions.psa();
        LatestRowStrategy strategy = new LatestRowCosts(planner.dialect, psa, inputs.get(0)).cheapestForSpans();
        if (!versions.period().instant() || psa.timeline().nullable() || strategy.readsAllInOrder()) {
            return Optional.empty();
        }
        PsaScan all = new PsaScan(planner, psa, inputs.get(0).read());
        if (!all.startsInOrder()) {
            return Optional.empty();
        }
        trace.note("chose for " + psa.table().name() + " the as-of plan, as both bounds are one moment");
        Expr moment = requireNonNull(versions.period().startsBy());
        Field newest = Field.of("newest", when(le(all.start(), moment), all.row.get(psa.timeline()), Exprs.NULL));
        Field to = Field.of("ends", when(lt(moment, all.start()), all.start(), Exprs.NULL));
        Rel bounds = all.row.rel().groupBy(all.key(), List.of(newest), List.of(to));
        boolean seeks = strategy == LatestRowStrategy.SEEK;
        PsaScan stored = seeks
                ? new PsaScan(planner, psa)
                : new PsaScan(planner, psa, inputs.get(0).read());
        Rel valid = seeks
                ? bounds.sortedBy(all.key())
                        .as("bounds")
                        .lateral(
                                false,
                                () -> stored.latestWhere(
                                        eq(stored.key(), all.key()), eq(stored.row.get(psa.timeline()), newest)))
                : stored.latestAt(bounds.as("bounds"), all.key(), newest, Exprs.TRUE);
        Field from = Field.of("starts", stored.start());
        Field state = Field.of("state", stored.state());
        return Optional.of(versions.output(valid.with(from, state), stored, from, to, state));
    }
}
