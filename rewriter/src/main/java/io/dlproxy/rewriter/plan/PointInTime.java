package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.le;

import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.value.Timestamps;
import org.jspecify.annotations.Nullable;

/**
 * A moment on the timeline, as it was known at another.
 *
 * @param inscription the clock of {@code knownAt}
 */
public record PointInTime(
        Expr at, Timestamps inscription, @Nullable Expr knownAt) {
    Expr knows(PsaScan row) {
        return knownAt == null ? Exprs.TRUE : le(row.inscribed(inscription), knownAt);
    }
}
