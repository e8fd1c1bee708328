package io.dlproxy.rewriter.rule;

import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.le;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.or;

import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.plan.Neighbours;
import io.dlproxy.rewriter.plan.PlanBuilder;
import io.dlproxy.rewriter.plan.PsaScan;
import io.dlproxy.rewriter.value.Conversion;
import java.util.List;
import java.util.Optional;

/** Seeks each incoming key's stored rows in the PSA's index: the last one before its first moment, and all from then on. */
final class NeighboursByLookup extends OperatorRule<Neighbours> {
    NeighboursByLookup() {
        super(Neighbours.class);
    }

    @Override
    Optional<Rel> plan(Neighbours neighbours, List<Input> inputs, Trace trace) {
        PlanBuilder planner = neighbours.planner();
        Psa psa = neighbours.extract().psa();
        if (planner.dialect.latestRowStrategy(
                        planner.seeks(neighbours.extract()) && psa.table().canSeek(psa.key()))
                != Dialect.LatestRowStrategy.SEEK) {
            return Optional.empty();
        }
        trace.note("looked up each incoming key in " + psa.table().name() + ", as an index starts with the key");
        Neighbours.Firsts firsts = neighbours.firsts(inputs);
        Conversion moment = neighbours.moment();
        PsaScan before = neighbours.stored(inputs);
        PsaScan after = neighbours.stored(inputs);
        Field own = before.row.get(moment.stored());
        Expr precedes =
                or(lt(moment.ofStored(own), firsts.moment()), moment.stored().nullable() ? isNull(own) : Exprs.FALSE);
        Expr follows = le(firsts.moment(), moment.ofStored(after.row.get(moment.stored())));
        return Optional.of(firsts.rel()
                .sortedBy(firsts.key())
                .as("firsts")
                .lateral(
                        false,
                        () -> before.latestWhere(eq(before.key(), firsts.key()), precedes)
                                .as("last_before")
                                .unionAll(after.row.rel().where(eq(after.key(), firsts.key()), follows))
                                .as("neighbours"))
                .select(before.columns()));
    }
}
