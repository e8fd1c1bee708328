package io.dlproxy.rewriter.plan;

import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Rel;
import java.util.List;

/** Narrows a relation to some of its keys, given what holds them. All of a key's rows stay, or none. */
@FunctionalInterface
interface Keys {
    Keys ALL = (rel, key) -> rel;

    Rel narrow(Rel rel, List<? extends Expr> key);
}
