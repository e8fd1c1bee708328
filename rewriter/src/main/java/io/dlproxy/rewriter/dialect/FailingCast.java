package io.dlproxy.rewriter.dialect;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.string;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.rewriter.algebra.Expr;

/**
 * Raises by casting the message to an integer, for an engine that has no function to raise in a query. Its casts must
 * be strict, and their error must quote the value. The cast stands outside the CASE, so that it is harmless if the
 * optimizer evaluates it early.
 */
public abstract class FailingCast implements Errors {
    @Override
    public Expr raiseIf(Expr condition, Expr message) {
        return raise(when(condition, message, string("0")));
    }

    @Override
    public String raiseIf(String condition, String message) {
        return "CAST(CASE WHEN " + condition + " THEN " + message + " ELSE '0' END AS int)";
    }

    @Override
    public Expr raise(Expr message) {
        return cast(message, "int");
    }
}
