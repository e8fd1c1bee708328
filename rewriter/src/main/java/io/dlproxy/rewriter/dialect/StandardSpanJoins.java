package io.dlproxy.rewriter.dialect;

import static io.dlproxy.rewriter.algebra.Exprs.sql;

import io.dlproxy.rewriter.algebra.Expr;

/** For engines that have GREATEST, LEAST and a nested WITH. */
public abstract class StandardSpanJoins implements SpanJoins {
    @Override
    public boolean sharesSpans() {
        return true;
    }

    @Override
    public Expr later(Expr a, Expr b) {
        return sql("GREATEST(", a, ", ", b, ")");
    }

    @Override
    public Expr earlier(Expr a, Expr b) {
        return sql("LEAST(", a, ", ", b, ")");
    }
}
