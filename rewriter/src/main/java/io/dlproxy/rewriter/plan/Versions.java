package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.coalesce;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.le;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.when;
import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.value.Literals;
import java.time.LocalDateTime;
import java.util.List;

/** A PSA's rows on their timeline, each from its start to an end that is NULL while open. */
record Versions(Rel rel, PsaScan stored, Field state, Field from, Field to) {
    private static final LocalDateTime OPEN_END = LocalDateTime.of(9999, 12, 31, 0, 0);

    /** At least those that reach into the period. */
    static Versions of(PlanBuilder planner, Psa psa, Period period) {
        PsaScan stored = new PsaScan(planner, psa);
        Field from = Field.of("starts", stored.start());
        // Where rows start in their order, the next one has the earliest later start.
        boolean inOrder = stored.startsInOrder();
        if (inOrder
                && period.instant()
                && !psa.timeline().nullable()
                && !Latest.spanShape(planner, psa).readsAllInOrder()) {
            planner.note("chose for " + psa.table().name() + " the as-of plan, as both bounds are one moment");
            return at(planner, psa, requireNonNull(period.startsBy()));
        }
        Field to = Field.of(
                "ends",
                inOrder
                        ? new Window(stored.key(), stored.oldestFirst()).next(from)
                        : new Window(stored.key(), stored.newestFirst()).leastBefore(from));
        // Beside the window, the state is worked out once for each row, and not again in each join.
        Field state = Field.of("state", stored.state());
        boolean neverEmpty = inOrder && stored.isSettledBy(List.of(psa.timeline()));
        Rel rows = stored.row.rel().with(from).as("timed").with(to, state).as("spans");
        return new Versions(
                rows.where(neverEmpty ? Exprs.TRUE : or(isNull(to), lt(from, to)), period.touches(from, to)),
                stored,
                state,
                from,
                to);
    }

    /** The as-of plan: each key's latest row that has started, which ends where the first of the others starts. */
    private static Versions at(PlanBuilder planner, Psa psa, Expr moment) {
        PsaScan all = new PsaScan(planner, psa);
        Field newest = Field.of("newest", when(le(all.start(), moment), all.row.get(psa.timeline()), Exprs.NULL));
        Field to = Field.of("ends", when(lt(moment, all.start()), all.start(), Exprs.NULL));
        Latest valid = Latest.startingAt(
                planner, psa, all.row.rel().groupBy(all.key(), List.of(newest), List.of(to)), all.key(), newest);
        PsaScan stored = valid.stored();
        Field from = Field.of("starts", stored.start());
        Field state = Field.of("state", stored.state());
        return new Versions(valid.rel().with(from, state), stored, state, from, to);
    }

    /** {@code PSA_HISTORY}. */
    static Rel history(PlanBuilder planner, Psa psa, Period period) {
        Versions versions = of(planner, psa, period);
        return versions.rel.select(
                Rel.concat(versions.stored.columns(), timeline(planner, versions.from, versions.to)));
    }

    /** A span's two ends, as users see them. */
    static List<Field> timeline(PlanBuilder planner, Field from, Field to) {
        return List.of(from, Field.of("ends", coalesce(to, Literals.timestamp(planner.scalars, OPEN_END))));
    }
}
