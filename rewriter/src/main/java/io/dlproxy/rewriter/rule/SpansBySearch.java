package io.dlproxy.rewriter.rule;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.isNotNull;

import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.SpanJoins;
import io.dlproxy.rewriter.plan.JoinedHistory;
import io.dlproxy.rewriter.plan.KeyedSpans;
import io.dlproxy.rewriter.plan.OverlapJoin;
import io.dlproxy.rewriter.plan.SpanIntersection;
import java.util.List;
import java.util.Optional;

/**
 * Finds the referenced spans that a row overlaps by a binary search in each key's array of starts.
 *
 * <pre>
 * SELECT ... FROM (
 *   SELECT rows.*, unnest(the slice of all_starts.starts that the row overlaps) AS found
 *   FROM rows JOIN (SELECT key, array_agg(starts) FROM spans GROUP BY key) all_starts ON key
 * ) JOIN spans ON key AND spans.starts = found
 * </pre>
 */
final class SpansBySearch extends OperatorRule<JoinedHistory> {
    SpansBySearch() {
        super(JoinedHistory.class);
    }

    @Override
    Optional<Rel> plan(JoinedHistory history, List<Input> inputs, Trace trace) {
        // The statement's own filter on the key would let PostgreSQL make left joins of the full ones.
        boolean fenced = inputs.get(0).isFiltered();
        return history.planner()
                .scalars
                .spanJoins()
                .spanSearch()
                .filter(search -> !history.period().instant())
                .map(search -> new SpanIntersection(history, (join, target) -> search(search, join, target.spans()))
                        .plan(inputs, fenced));
    }

    private static Rel search(SpanJoins.SpanSearch search, OverlapJoin join, KeyedSpans target) {
        // Expected to be few, they are what is hashed, and not the rows that they multiply.
        Rel spans = target.rel().where(join.engine().rare(target.from())).shared();
        List<Field> key = Field.copies(target.key());
        Field starts = Field.of("starts", target.from());
        Field found = Field.of("found", search.overlapping(join.live(), starts, join.from(), join.to()));
        Rel searched = hashJoin(
                        join, join.rows(), spans.collect(key, starts).as("all_starts"), eq(key, join.foreignKey()))
                .with(found)
                .as("searched");
        Expr isFound = and(eq(target.from(), found), join.overlaps(target.key(), target.from(), target.to()));
        return hashJoin(join, searched, spans.as("referenced"), isFound).where(search.discount(join.from()));
    }

    /** A left join, written as a full one: PostgreSQL cannot run that as a nested loop, however few rows it expects. */
    private static Rel hashJoin(OverlapJoin join, Rel left, Rel right, Expr condition) {
        return left.fullJoin(right, condition).where(Exprs.seldom(isNotNull(join.from())));
    }
}
