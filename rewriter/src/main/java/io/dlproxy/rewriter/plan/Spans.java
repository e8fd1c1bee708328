package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.flag;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.SpanJoins;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Spans of time with the version that began each.
 *
 * @param depth how far from the root that version is
 * @param cause its technical values, as {@link Causes} lists them
 * @param nesting how many intersections deep these values would be, were each field replaced by its definition
 */
record Spans(Rel rel, Field from, Field to, Expr depth, List<Field> cause, List<Field> referenced, int nesting) {
    /** The spans that both sides of {@code joined} share. Each value names those of this side up to three times. */
    Spans intersect(SpanJoins engine, Spans right, Rel joined) {
        Expr causes = isCausedBy(right);
        Field starts = Field.of("starts", engine.later(from, right.from));
        Field ends = Field.of("ends", engine.earlier(to, right.to));
        Field nearest = Field.of("depth", when(causes, right.depth, depth));
        List<Field> causing = IntStream.range(0, cause.size())
                .mapToObj(i -> Field.of(cause.get(i).name(), when(causes, right.cause.get(i), cause.get(i))))
                .toList();
        return new Spans(
                joined.with(Rel.concat(List.of(starts, ends, nearest), causing)).as("joined"),
                starts,
                ends,
                nearest,
                causing,
                Rel.concat(referenced, right.referenced),
                Math.max(nesting, right.nesting) + 1);
    }

    /**
     * The same as a lateral union of which one arm gives a row. No optimizer can inline a union's columns, and a lateral
     * join adds no level of subqueries, of which SQL Server promises only 32.
     */
    Spans intersectLaterally(PlanBuilder planner, Spans right, Rel joined) {
        Expr causes = flag(isCausedBy(right));
        Expr ends = planner.scalars.spanJoins().earlier(to, right.to);
        List<Field> own = endingAt(ends);
        Rel rel = joined.lateral(
                false,
                () -> arm(planner, eq(causes, number(0)), own)
                        .unionAll(arm(planner, eq(causes, number(1)), right.endingAt(ends)))
                        .as("shared"));
        return new Spans(
                rel,
                own.get(0),
                own.get(1),
                own.get(2),
                own.subList(3, own.size()),
                Rel.concat(referenced, right.referenced),
                nesting);
    }

    private List<Field> endingAt(Expr ends) {
        return Rel.concat(
                List.of(Field.of("starts", from), Field.of("ends", ends), Field.of("depth", depth)),
                Field.copies(cause));
    }

    private static Rel arm(PlanBuilder planner, Expr condition, List<Field> values) {
        return planner.algebra
                .integers("(SELECT 1 AS one)", "arm", "one")
                .where(condition)
                .select(values);
    }

    /** On a tie the nearer version wins, and among equally near ones the one that was joined first. */
    private Expr isCausedBy(Spans right) {
        Expr later = lt(from, right.from);
        return depth instanceof Field ? or(later, and(eq(from, right.from), lt(right.depth, depth))) : later;
    }

    /** The same spans, whose values the engine must work out before it goes on. */
    Spans fenced() {
        return new Spans(rel.fenced().as("joined"), from, to, depth, cause, referenced, 0);
    }

    /** The same spans, which the engine must store before it goes on. */
    Spans shared() {
        return new Spans(rel.shared(), from, to, depth, cause, referenced, 0);
    }

    KeyedSpans by(List<Field> key) {
        return new KeyedSpans(rel, key, from, to);
    }
}
