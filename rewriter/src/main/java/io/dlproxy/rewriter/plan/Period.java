package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.le;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.or;

import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import org.jspecify.annotations.Nullable;

/**
 * The time that a span must reach into.
 *
 * @param startsBy no wanted span starts after it
 * @param endsFrom no wanted span ends before it
 * @param instant whether both are one moment, which the wanted spans hold
 */
public record Period(@Nullable Expr startsBy, @Nullable Expr endsFrom, boolean instant) {
    public static final Period ALWAYS = new Period(null, null, false);

    String describe() {
        return equals(ALWAYS) ? "" : instant ? " at an instant" : " in a period";
    }

    /** Should the two bounds cross, spans that hold only the first stay too: a span without its partner would be joined to NULLs. */
    Expr overlaps(Expr from, Expr to) {
        Expr started = startsBy == null ? Exprs.TRUE : le(from, startsBy);
        if (endsFrom == null) {
            return started;
        }
        return and(
                started,
                instant
                        ? or(isNull(to), lt(endsFrom, to))
                        : or(isNull(to), le(endsFrom, to), startsBy == null ? Exprs.FALSE : le(startsBy, to)));
    }
}
