package io.dlproxy.rewriter.dialect;

import static io.dlproxy.rewriter.algebra.Exprs.sql;

import io.dlproxy.rewriter.algebra.Expr;

/** For engines that have GREATEST and LEAST. */
public abstract class StandardSpanJoins implements SpanJoins {
    @Override
    public Expr later(Expr a, Expr b) {
        return sql("GREATEST(", a, ", ", b, ")");
    }

    @Override
    public Expr earlier(Expr a, Expr b) {
        return sql("LEAST(", a, ", ", b, ")");
    }
}
