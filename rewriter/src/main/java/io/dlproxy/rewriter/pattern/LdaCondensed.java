package io.dlproxy.rewriter.pattern;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.Feed;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.plan.Condensed;
import io.dlproxy.rewriter.plan.Marks;
import io.dlproxy.rewriter.plan.PlanBuilder;
import io.dlproxy.rewriter.signature.Parameter;
import io.dlproxy.rewriter.signature.Signature;
import java.sql.SQLException;

/**
 * <pre>
 * SELECT * FROM (
 *   SELECT *, LAG(values) OVER (PARTITION BY key ORDER BY moment) AS previous
 *   FROM (the last row of each key and moment or interval, of the feed's and those that its marks stand for
 *         UNION ALL the PSA's rows that those can follow)
 * ) WHERE it is the feed's AND it differs from previous
 * </pre>
 */
final class LdaCondensed implements Pattern {
    @Override
    public Signature signature() {
        return new Signature(
                "LDA_CONDENSED",
                "the feed's rows that change something",
                Parameter.optional("interval", Parameter.Type.INTERVAL));
    }

    @Override
    public boolean appliesTo(DataObject object) {
        return object.psa() != null && object.changes() != null;
    }

    @Override
    public boolean takesArgumentsFor(DataObject object) {
        return object.isInSourceTime();
    }

    @Override
    public boolean comparesColumns() {
        return true;
    }

    @Override
    public OutputSchema columns(Dialect dialect, Binder binder, DataObject object) throws SQLException {
        Feed feed = binder.feed(object);
        return new OutputSchema.Builder(dialect, object)
                .changes(feed.rows(), feed.timestamp())
                .build();
    }

    @Override
    public Rel plan(PatternCall call) throws SQLException {
        PlanBuilder planner = call.planner();
        Feed feed = call.binder().feed(call.object());
        if (feed.timestamp() == null && !call.arguments().isEmpty()) {
            throw call.object()
                    .refuse("its feed has no `timestamp:`, which an interval needs. Add one, or give no interval.");
        }
        Marks marks = Marks.forQuery(planner, call.binder(), feed).orElse(null);
        return Condensed.ofFeed(planner, feed, call.interval(planner).orElse(null), marks)
                .view();
    }
}
