package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.coalesce;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.isAnyOf;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.ne;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.string;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.DataObject.Interval;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Feed;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.value.Indicator;
import io.dlproxy.rewriter.value.Timestamps;
import io.dlproxy.rewriter.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Incoming rows that count, ready to be held against the PSA.
 *
 * @param raw their table's own fields
 * @param business the held values, with the key's among them
 * @param order their values for the leading columns of the PSA's order
 * @param sequence what orders those that tie there
 * @param carried further values that they bring for the PSA
 */
public record Changes(
        Rel rel,
        TableScan raw,
        List<Value> key,
        List<Value> business,
        List<Value> order,
        List<Field> sequence,
        List<Value> carried,
        Field state) {
    boolean carries(Column stored) {
        return carried.stream().anyMatch(value -> value.conversion().stored().equals(stored));
    }

    public static List<Value> key(Extract extract, List<Value> business) {
        return extract.key().stream()
                .map(pair -> business.get(extract.pairs().indexOf(pair)))
                .toList();
    }

    /** Gives the start of the interval that holds a timestamp. */
    public interface Bucket extends UnaryOperator<Expr> {
        static Bucket of(PlanBuilder planner, Interval interval) {
            return timestamp -> planner.scalars.dateTimes().truncate(timestamp, interval);
        }

        /** For an interval whose name is known only when the query runs. */
        static Bucket named(PlanBuilder planner, Expr name) {
            Expr word = sql("LOWER(", cast(name, "varchar(30)"), ")");
            List<Expr> names = Stream.of(Interval.values())
                    .map(interval -> string(Names.fold(interval.name())))
                    .toList();
            Expr known = planner.checks.raiseIf(
                    ErrorCode.INVALID_VALUE,
                    or(isNull(word), not(isAnyOf(word, names))),
                    "there is no interval ",
                    coalesce(word, string("NULL")),
                    ". Give hour, day, week or month.");
            return timestamp -> {
                List<Expr> arms = new ArrayList<>(List.of(ne(known, number(0)), Exprs.NULL));
                for (Interval interval : Interval.values()) {
                    arms.addAll(List.of(
                            eq(word, string(Names.fold(interval.name()))),
                            planner.scalars.dateTimes().truncate(timestamp, interval)));
                }
                arms.add(Exprs.NULL);
                return when(arms);
            };
        }
    }

    /** Each key's last row per timestamp, or per finished interval. */
    static Changes ofFeed(PlanBuilder planner, Feed feed, @Nullable Bucket bucket) {
        Extract extract = feed.rows();
        Table table = extract.table();
        TableScan raw = planner.read(extract, "feed");
        List<Value> business = planner.held(extract.pairs(), raw);
        List<Value> key = key(extract, business);
        Value moment = planner.held(
                        List.of(new Extract.Pair(
                                feed.timestamp(), extract.psa().order().get(0), Extract.Pair.Use.INSTANT)),
                        raw)
                .get(0);
        Field state = Field.of("state", Indicator.stateOfChange(planner.scalars, feed, raw));
        Expr counts = ne(state, Indicator.SKIPPED);
        Rel rows = raw.rel()
                .with(Rel.concat(Value.fields(business), List.of(moment.field(), state)))
                .as("changes")
                .where(
                        counts,
                        planner.guards.refuseNullKey(table, key, counts),
                        planner.guards.refuseNullMoment(table, key, moment, counts));

        List<Order> order = new ArrayList<>();
        Field period = moment.field();
        if (bucket != null) {
            period = Field.of(
                    "period",
                    bucket.apply(planner.scalars
                            .dateTimes()
                            .timestamp(
                                    raw.get(feed.timestamp()), feed.timestamp().type())));
            Clock clock = Timestamps.clockOf(extract.psa(), feed.timestamp());
            // A NULL passes, so that it cannot slip away before its check.
            rows = rows.with(period)
                    .as("periods")
                    .where(or(
                            isNull(period),
                            lt(period, bucket.apply(planner.scalars.dateTimes().now(clock)))));
            order.add(Order.by(moment.field(), false));
        }
        List<Field> partition = Rel.concat(Value.fields(key), List.of(period));
        boolean onePerMoment = planner.isUnique(extract, List.of(feed.timestamp()));
        if (!onePerMoment) {
            feed.sequence().forEach(column -> order.add(Order.by(raw.get(column), column.nullable())));
        }
        if (!order.isEmpty()) {
            rows = rows.whereFirst(new Window(partition, Order.reversed(order)).rank());
        }
        boolean onePerSequence = feed.sequence().stream().noneMatch(Column::nullable)
                && planner.isUnique(extract, Rel.concat(List.of(feed.timestamp()), feed.sequence()));
        if (!onePerMoment && !onePerSequence) {
            rows = planner.guards.oneOfEqual(
                    rows,
                    partition,
                    business,
                    List.of(state),
                    table.name() + " has different rows for the key ",
                    planner.checks.describe(key),
                    " at ",
                    moment.conversion().text(moment.field()),
                    ". List the columns that put them in order in `sequence:`.");
        }
        return new Changes(rows, raw, key, business, List.of(moment), List.of(), List.of(), state);
    }
}
