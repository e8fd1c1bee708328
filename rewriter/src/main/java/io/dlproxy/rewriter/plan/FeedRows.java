package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.or;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Feed;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.value.Timestamps;
import io.dlproxy.rewriter.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A feed's rows that count: each key's last per timestamp, or per finished interval, or without timestamps its last of all. */
final class FeedRows {
    private FeedRows() {}

    /**
     * With {@code marks}, the row that a key's mark stands for competes as though the feed still had it.
     *
     * @param interval takes the place of the one that the catalog declares
     */
    static Changes changes(PlanBuilder planner, Feed feed, Changes.@Nullable Bucket interval, @Nullable Marks marks) {
        DataObject.Interval declared = feed.declared().interval();
        Changes.Bucket bucket = interval == null && declared != null ? Changes.Bucket.of(planner, declared) : interval;
        Extract extract = feed.rows();
        Table table = extract.table();
        FeedScan scan = FeedScan.of(planner, feed);
        List<Value> key = scan.key();
        List<Expr> guards = new ArrayList<>(List.of(planner.guards.refuseNullKey(table, key, scan.counts())));
        scan.moment().forEach(moment -> guards.add(planner.guards.refuseNullMoment(table, key, moment, scan.counts())));
        Rel rows = scan.rows(guards);

        List<Column> timestamp = Stream.ofNullable(feed.timestamp()).toList();
        List<Order> order = new ArrayList<>();
        List<Field> period = Value.fields(scan.moment());
        if (bucket != null) {
            Column own = timestamp.get(0);
            Value moment = scan.moment().get(0);
            Field start = Field.of(
                    "period",
                    bucket.apply(
                            planner.scalars.dateTimes().timestamp(scan.raw().get(own), own.type())));
            Clock clock = Timestamps.clockOf(extract.psa(), own);
            // A NULL passes, so that it cannot slip away before its check.
            rows = rows.with(start)
                    .as("periods")
                    .where(or(
                            isNull(start),
                            lt(start, bucket.apply(planner.scalars.dateTimes().now(clock)))));
            period = List.of(start);
            order.add(Order.by(moment.field(), false));
        }

        List<Field> partition = Rel.concat(Value.fields(key), period);
        boolean onePerMoment = planner.isUnique(extract, timestamp);
        if (!onePerMoment) {
            feed.sequence().forEach(column -> order.add(Order.by(scan.raw().get(column), column.nullable())));
        }
        if (!order.isEmpty()) {
            rows = rows.whereFirst(new Window(partition, Order.reversed(order)).rank());
        }
        boolean onePerSequence = feed.sequence().stream().noneMatch(Column::nullable)
                && planner.isUnique(extract, Rel.concat(timestamp, feed.sequence()));
        if (!onePerMoment && !onePerSequence) {
            rows = planner.guards.oneOfEqual(
                    rows,
                    partition,
                    scan.business(),
                    List.of(scan.state()),
                    table.name() + " has different rows for the key ",
                    planner.checks.describe(key),
                    " at ",
                    scan.moment().isEmpty()
                            ? "its last " + String.join(", ", feed.declared().sequence())
                            : scan.moment()
                                    .get(0)
                                    .conversion()
                                    .text(scan.moment().get(0).field()),
                    ". List the columns that put them in order in `sequence:`.");
        }
        Marks.Progress progress = null;
        if (marks != null) {
            RecalledRows recalled = new RecalledRows(planner, marks, scan);
            rows = recalled.mergeInto(rows, bucket);
            progress = recalled.progress();
        }
        return new Changes(
                rows, scan.raw(), key, scan.business(), scan.moment(), List.of(), List.of(), scan.state(), progress);
    }
}
