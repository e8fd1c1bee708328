package io.dlproxy.rewriter.pattern;

import static io.dlproxy.rewriter.algebra.Exprs.eq;

import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Rel;
import java.util.List;
import java.util.function.Supplier;

/** Narrows a relation to some of its keys, given what holds them. All of a key's rows stay, or none. */
@FunctionalInterface
interface Keys {
    Keys ALL = (rel, key) -> rel;

    Rel narrow(Rel rel, List<? extends Expr> key);

    /** The keys that a relation lists, each once and in its only fields. Every use reads it anew. */
    record Listed(Supplier<Rel> list) implements Keys {
        @Override
        public Rel narrow(Rel rel, List<? extends Expr> key) {
            Rel listed = list.get();
            return rel.join(listed, eq(key, listed.fields())).select(rel.fields());
        }
    }
}
