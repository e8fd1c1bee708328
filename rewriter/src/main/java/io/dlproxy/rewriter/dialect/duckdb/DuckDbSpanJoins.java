package io.dlproxy.rewriter.dialect.duckdb;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.coalesce;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static io.dlproxy.rewriter.algebra.Exprs.string;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.dialect.StandardSpanJoins;

final class DuckDbSpanJoins extends StandardSpanJoins {
    /** Each hash join may spill, and for that DuckDB sets up a further pipeline through all the joins after it. */
    @Override
    public int joinsInOneStep() {
        return 4;
    }

    /** Anything but comparisons in an outer join's condition would make DuckDB compare every row with every other. */
    @Override
    public Expr overlap(Expr counts, Expr from, Expr to, Expr otherFrom, Expr otherTo) {
        Expr never = cast(string("infinity"), "timestamp");
        return and(
                lt(when(not(counts), Exprs.NULL, from), coalesce(otherTo, never)), lt(otherFrom, coalesce(to, never)));
    }
}
