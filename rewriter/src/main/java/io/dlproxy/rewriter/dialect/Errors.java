package io.dlproxy.rewriter.dialect;

import io.dlproxy.rewriter.algebra.Expr;

/**
 * How a query raises an error with our message, which the engine's {@link ErrorTranslator} then recognises. There is no
 * default: a failing cast would give NULL on an engine with lenient casts, and a check would drop its row in silence.
 */
public interface Errors {
    /** An integer that is 0, unless the condition holds: then the statement fails with the message. */
    Expr raiseIf(Expr condition, Expr message);

    /** The same as SQL text, for a condition that is not constant and a message that is a literal. */
    String raiseIf(String condition, String message);

    /** Fails with a message that reads a column. It is evaluated only as a branch of a CASE that is taken. */
    Expr raise(Expr message);
}
