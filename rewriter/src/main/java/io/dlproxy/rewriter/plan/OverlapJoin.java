package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.eq;

import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.SpanJoins;
import java.util.List;

/**
 * The outer join of referring spans to the referenced spans that they overlap.
 *
 * @param live whether a row refers to anything
 */
public record OverlapJoin(SpanJoins engine, Rel rows, List<Expr> foreignKey, Expr live, Field from, Field to) {
    /** An engine joins on the key and then tests every pair, which is quadratic in one key's versions. */
    Rel plain(KeyedSpans target) {
        return rows.leftJoin(
                target.rel().as("referenced"), overlaps(target.key(), target.from(), target.to()), engine.rare(from));
    }

    public Expr overlaps(List<Field> key, Expr otherFrom, Expr otherTo) {
        return and(eq(key, foreignKey), engine.overlap(live, from, to, otherFrom, otherTo));
    }
}
