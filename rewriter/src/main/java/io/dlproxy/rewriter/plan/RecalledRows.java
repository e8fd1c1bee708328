package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.flag;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.le;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.dialect.DateTimes;
import io.dlproxy.rewriter.value.Checksum;
import io.dlproxy.rewriter.value.Conversion;
import io.dlproxy.rewriter.value.Indicator;
import io.dlproxy.rewriter.value.Timestamps;
import io.dlproxy.rewriter.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that marks stand for, in the shape of the feed's own, for the keys of which the feed has a row that is no later.
 * Such a row outranks the one of its timestamp or interval that it follows, and counts again if a late row parts it from its anchor.
 */
final class RecalledRows {
    private static final Expr YIELDS = number(0);
    private static final Expr DELIVERED = number(1);
    private static final Expr PREVAILS = number(2);

    /** Settles a tie between a mark and a row of the feed. */
    private final Field precedence = Field.of("precedence", DELIVERED);

    private final PlanBuilder planner;
    private final Marks marks;
    private final Marks.Layout layout;
    private final Psa psa;
    private final FeedScan delivered;
    private final Window inOrder;
    private final Field last;
    private final Optional<Checksum> checksum;
    private final Marks.Progress.StoredChecksum stored =
            new Marks.Progress.StoredChecksum(Field.of("recalled", number(0)), Field.of("stored_checksum", Exprs.NULL));

    RecalledRows(PlanBuilder planner, Marks marks, FeedScan delivered) {
        this.planner = planner;
        this.marks = marks;
        this.layout = marks.layout();
        this.psa = marks.feed().rows().psa();
        this.delivered = delivered;
        this.checksum = Checksum.of(planner.scalars, marks.feed().rows())
                .filter(sum -> !sum.rawInputs().isEmpty());
        this.inOrder = new Window(
                Value.fields(delivered.key()),
                Rel.concat(
                        delivered.moment().stream()
                                .map(moment -> Order.by(moment.field(), false))
                                .toList(),
                        delivered.sequence().stream()
                                .map(field -> Order.by(field, true))
                                .toList(),
                        List.of(Order.by(precedence, false))));
        this.last = Field.of("is_last", flag(isNull(inOrder.next(number(1)))));
    }

    private boolean isTimed() {
        return !delivered.moment().isEmpty();
    }

    /**
     * The rows that count, given those of the feed alone. A mark outranks a row only while it stays its key's last: a rerun, in
     * which the mark has moved on, must come to the same rows.
     */
    Rel mergeInto(Rel rows, Changes.@Nullable Bucket bucket) {
        Expr isDelivered = eq(precedence, DELIVERED);
        if (!isTimed()) { // nothing can come between a mark and its anchor
            return union(rows).with(last).as("merged").where(isDelivered, eq(last, number(1)));
        }
        Field moment = delivered.moment().get(0).field();
        Field period = bucket == null
                ? moment
                : Field.of(
                        "period", bucket.apply(inFeedsClock(delivered.moment().get(0))));
        Field superseded = Field.of("superseded", flag(eq(inOrder.next(period), period)));
        Field beforeLast = Field.of("before_last", flag(isNull(inOrder.next(number(1), 2))));
        Field tied = Field.of("tied", flag(eq(inOrder.previous(moment), moment)));
        return union(rows)
                .with(period)
                .as("with_marks")
                .with(last, superseded, beforeLast, tied)
                .as("merged")
                .where(or(
                        eq(last, number(1)),
                        and(isDelivered, or(eq(superseded, number(0)), eq(beforeLast, number(0)))),
                        and(eq(superseded, number(0)), eq(tied, number(0)))));
    }

    /** A converted moment as the feed's own column shows it. */
    private Expr inFeedsClock(Value moment) {
        Conversion conversion = moment.conversion();
        DateTimes dateTimes = planner.scalars.dateTimes();
        return conversion.commonType().kind() == ColumnType.Kind.TIMESTAMP_TZ
                ? dateTimes.toLocal(moment.field(), Timestamps.clockOf(psa, conversion.source()))
                : dateTimes.timestamp(moment.field(), conversion.commonType());
    }

    private Rel union(Rel rows) {
        List<Field> fields = Stream.of(
                        Value.fields(delivered.business()),
                        Value.fields(delivered.moment()),
                        List.of(delivered.state(), precedence),
                        delivered.sequence(),
                        rawInputs(delivered),
                        checksum.isEmpty() ? List.<Field>of() : List.of(stored.applies(), stored.value()))
                .flatMap(List::stream)
                .distinct()
                .toList();
        return rows.select(fields)
                .unionAll(isTimed() ? repeats(fields) : places(fields))
                .unionAll(deletesOfUnknownKeys(fields))
                .as("with_marks");
    }

    Marks.Progress progress() {
        return new Marks.Progress(
                last, delivered.sequence().stream().distinct().toList(), checksum.isEmpty() ? null : stored);
    }

    /** Marks with the values of their anchors. */
    private Rel repeats(List<Field> fields) {
        TableScan mark = marks.current().get();
        PsaScan anchor = new PsaScan(planner, psa);
        Column leading = psa.order().get(0);
        Field wanted = mark.get(layout.anchor());
        Rel rows = anchor.row
                .rel()
                .join(
                        reached(mark).where(not(isUnanchored(mark))).as("marks"),
                        eq(anchor.key(), mark.get(layout.key())),
                        leading.nullable()
                                ? planner.scalars.comparisons().notDistinct(anchor.row.get(leading), wanted)
                                : eq(anchor.row.get(leading), wanted));
        Map<Field, Expr> values = place(mark, YIELDS);
        List<Field> business = PlanBuilder.stored(delivered.business(), anchor.row);
        put(values, Value.fields(delivered.business()), business);
        checksum.ifPresent(sum -> {
            values.put(stored.applies(), number(1));
            values.put(stored.value(), sum.conversion().ofStored(anchor.row.get(sum.column())));
        });
        return select(
                anchor.latestOf(rows)
                        .where(eq(anchor.state(), mark.get(layout.state())))
                        .with(business),
                fields,
                values);
    }

    /** Marks without values. Once another loader has written on top, the row that a mark stands for is stale, too. */
    private Rel places(List<Field> fields) {
        TableScan mark = marks.current().get();
        PsaScan since = new PsaScan(planner, psa);
        Field anchor = mark.get(layout.anchor());
        Field inscribed = since.row.get(psa.inscribed());
        Field newest = Field.of("newest", inscribed);
        Field oldest = Field.of("oldest", inscribed);
        Rel rows = reached(mark)
                .as("marks")
                .join(since.row.rel(), eq(since.key(), mark.get(layout.key())), le(anchor, inscribed))
                .groupBy(mark.get(layout.columns()), List.of(newest), List.of(oldest))
                .as("anchored")
                .where(eq(oldest, anchor));
        Map<Field, Expr> values = place(mark, when(lt(anchor, newest), PREVAILS, YIELDS));
        put(values, Value.fields(delivered.key()), key(mark, delivered));
        return select(rows, fields, values);
    }

    /** Marks that have no anchor. Each takes the values of the late row that it would end. */
    private Rel deletesOfUnknownKeys(List<Field> fields) {
        TableScan mark = marks.current().get();
        FeedScan late = FeedScan.of(planner, marks.feed());
        List<Order> order = new ArrayList<>(List.of(Order.by(late.state(), false)));
        Rel.concat(Value.fields(late.moment()), late.sequence())
                .forEach(field -> order.add(new Order(field, true, true)));
        Rel rows = late.rows(List.of())
                .join(mark.rel().where(Exprs.seldom(isUnanchored(mark))).as("marks"), reaches(mark, late))
                .whereFirst(new Window(Value.fields(late.key()), order).rowNumber());
        Map<Field, Expr> values = place(mark, YIELDS);
        put(values, Value.fields(delivered.business()), Value.fields(late.business()));
        put(values, rawInputs(delivered), rawInputs(late));
        values.put(stored.applies(), number(0));
        return select(rows, fields, values);
    }

    private Expr isUnanchored(TableScan mark) {
        return and(isNull(mark.get(layout.anchor())), eq(mark.get(layout.state()), Indicator.DELETED));
    }

    /** The marks that a row of the feed does not pass. */
    private Rel reached(TableScan mark) {
        FeedScan feed = FeedScan.of(planner, marks.feed());
        return mark.rel()
                .whereExists(
                        feed.raw()
                                .rel()
                                .select(Value.fields(Rel.concat(feed.key(), feed.moment())))
                                .as("feed"),
                        reaches(mark, feed));
    }

    private Expr reaches(TableScan mark, FeedScan feed) {
        return and(
                eq(Value.fields(feed.key()), key(mark, feed)),
                isTimed() ? le(feed.moment().get(0).field(), moment(mark).get(0)) : Exprs.TRUE);
    }

    private List<Expr> key(TableScan mark, FeedScan feed) {
        return Marks.stored(feed.key(), mark.get(layout.key()));
    }

    private List<Expr> moment(TableScan mark) {
        return Marks.stored(delivered.moment(), mark.get(layout.moment()));
    }

    private List<Field> rawInputs(FeedScan feed) {
        return feed.raw().get(checksum.map(Checksum::rawInputs).orElse(List.of()));
    }

    /** The values that the mark itself gives. */
    private Map<Field, Expr> place(TableScan mark, Expr inTie) {
        Map<Field, Expr> values = new HashMap<>(Map.of(delivered.state(), mark.get(layout.state()), precedence, inTie));
        put(values, Value.fields(delivered.moment()), moment(mark));
        put(values, progress().sequence(), mark.get(layout.sequence()));
        return values;
    }

    private static void put(Map<Field, Expr> values, List<Field> fields, List<? extends Expr> given) {
        IntStream.range(0, fields.size()).forEach(i -> values.putIfAbsent(fields.get(i), given.get(i)));
    }

    private static Rel select(Rel rows, List<Field> fields, Map<Field, Expr> values) {
        return rows.select(fields.stream()
                .map(field -> Field.of(field.name(), values.getOrDefault(field, Exprs.NULL)))
                .toList());
    }
}
