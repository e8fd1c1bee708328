package io.dlproxy.rewriter.dialect.postgres;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.le;
import static io.dlproxy.rewriter.algebra.Exprs.predicate;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.string;

import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.dialect.StandardSpanJoins;
import java.util.Optional;
import java.util.function.UnaryOperator;

final class PostgresSpanJoins extends StandardSpanJoins {
    /** Two steps for each pair of rows fewer than with OR. */
    @Override
    public Expr overlap(Expr counts, Expr from, Expr to, Expr otherFrom, Expr otherTo) {
        return and(
                predicate("(", le(otherTo, from), ") IS NOT TRUE"),
                predicate("(", le(to, otherFrom), ") IS NOT TRUE"),
                counts);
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
