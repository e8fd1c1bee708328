package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.ne;

import io.dlproxy.catalog.bound.Feed;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.value.Indicator;
import io.dlproxy.rewriter.value.Value;
import java.util.List;

/**
 * One reading of a feed. Its values are yet to be projected.
 *
 * @param moment the timestamp, if the feed has one
 */
record FeedScan(Feed feed, TableScan raw, List<Value> business, List<Value> key, List<Value> moment, Field state) {

    static FeedScan of(PlanBuilder planner, Feed feed) {
        TableScan raw = planner.read(feed.rows(), "feed");
        List<Value> business = planner.converted(feed.rows().pairs(), raw);
        return new FeedScan(
                feed,
                raw,
                business,
                Changes.key(feed.rows(), business),
                planner.converted(feed.moment(), raw),
                Field.of("state", Indicator.stateOfChange(planner.scalars, feed, raw)));
    }

    /** The rows that are not skipped, with their values, if they meet the conditions too. */
    Rel rows(List<Expr> conditions) {
        return raw.rel()
                .with(Rel.concat(Value.fields(business), Value.fields(moment), List.of(state)))
                .as("changes")
                .where(counts(), and(conditions));
    }

    Expr counts() {
        return ne(state, Indicator.SKIPPED);
    }

    List<Field> sequence() {
        return raw.get(feed.sequence());
    }
}
