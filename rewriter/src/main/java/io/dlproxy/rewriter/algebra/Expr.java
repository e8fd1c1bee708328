package io.dlproxy.rewriter.algebra;

import org.apache.calcite.rex.RexNode;

/** A scalar expression, which becomes a Calcite expression once it is known which relation it reads. */
@FunctionalInterface
public interface Expr {
    RexNode in(Scope scope);
}
