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
        return Optional.of((starts, from, to) -> {
            UnaryOperator<Expr> position = moment -> sql("width_bucket(", moment, ", ", starts, ")");
            Expr slice = sql(
                    "(",
                    starts,
                    ")[",
                    position.apply(from),
                    ":",
                    position.apply(Exprs.coalesce(to, string("infinity"))),
                    "]");
            return sql("unnest(", Exprs.coalesce(sql("array_remove(", slice, ", ", to, ")"), string("{NULL}")), ")");
        });
    }
}
