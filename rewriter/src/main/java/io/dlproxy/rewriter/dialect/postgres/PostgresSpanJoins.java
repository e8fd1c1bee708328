package io.dlproxy.rewriter.dialect.postgres;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.flag;
import static io.dlproxy.rewriter.algebra.Exprs.isNotNull;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.le;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.predicate;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.string;

import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.dialect.StandardSpanJoins;
import java.util.Optional;
import java.util.function.UnaryOperator;

final class PostgresSpanJoins extends StandardSpanJoins {
    /** EXPLAIN spells out each value down to a scan, so without a CTE between them its text doubles with each join. */
    @Override
    public int joinsInOneStep() {
        return 4;
    }

    /** Two steps for each pair of rows fewer than with OR. */
    @Override
    public Expr overlap(Expr counts, Expr from, Expr to, Expr otherFrom, Expr otherTo) {
        return and(
                predicate("(", le(otherTo, from), ") IS NOT TRUE"),
                predicate("(", le(to, otherFrom), ") IS NOT TRUE"),
                counts);
    }

    /**
     * The planner takes a derived table's key to have 200 values at most, so its estimate would grow with each join, and
     * switch on JIT compilation. It expects one pair in 200 to pass each of these tests, and never fewer rows than the
     * outer side has.
     */
    @Override
    public Expr rare(Expr value) {
        return and(eq(flag(isNull(value)), number(0)), eq(flag(isNotNull(value)), number(1)));
    }

    @Override
    public Optional<SpanSearch> spanSearch() {
        return Optional.of(new ArraySearch());
    }

    private static final class ArraySearch implements SpanSearch {
        @Override
        public Expr overlapping(Expr counts, Expr starts, Expr from, Expr to) {
            UnaryOperator<Expr> position = moment -> sql("width_bucket(", moment, ", ", starts, ")");
            Expr last = position.apply(Exprs.coalesce(to, string("infinity")));
            Expr slice = sql("array_remove((", starts, ")[", position.apply(from), ":", last, "], ", to, ")");
            Expr found = counts.equals(Exprs.TRUE) ? slice : Exprs.when(counts, slice, Exprs.NULL);
            return sql("unnest(", Exprs.coalesce(found, string("{NULL}")), ")");
        }

        /**
         * The planner expects ten rows of an unnest, and a third of the rows to pass the filter after each of the two
         * joins. With this it expects fewer rows than before, not more: an estimate that compounds would switch on JIT
         * compilation, which takes seconds for each reference.
         */
        @Override
        public Expr discount(Expr from) {
            return predicate("(", Exprs.lt(from, from), ") IS NOT TRUE");
        }
    }
}
