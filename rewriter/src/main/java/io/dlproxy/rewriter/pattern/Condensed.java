package io.dlproxy.rewriter.pattern;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.coalesce;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.ne;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Feed;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Reading;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.value.Checksum;
import io.dlproxy.rewriter.value.Indicator;
import io.dlproxy.rewriter.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code LDA_CONDENSED}: the feed's rows that differ from what precedes them, in the feed or in the PSA. */
final class Condensed {
    private Condensed() {}

    static Rel plan(Planner planner, Feed feed, Changes.@Nullable Bucket bucket) {
        Extract extract = feed.rows();
        Psa psa = extract.psa();
        Changes changes = Changes.of(planner, feed, bucket);
        Optional<Checksum> checksum = Checksum.of(planner.scalars, extract);
        List<Field> raw = changes.raw().get(checksum.map(Checksum::rawInputs).orElse(List.of()));
        List<Value> brought = extract.checksum() == null ? List.of() : planner.held(extract.compared(), changes.raw());
        List<Value> values = Rel.concat(changes.business(), brought, List.of(changes.moment()));

        Stored stored = new Stored(planner, psa);
        List<Column> ties = stored.order().subList(1, stored.order().size());
        List<Field> tieFields =
                ties.stream().map(column -> Field.of(column.name(), Exprs.NULL)).toList();
        Field fresh = Field.of("in_feed", number(1));
        Reading keys = planner.algebra.read(extract.table(), "feed");
        Rel history = stored.row
                .rel()
                .whereExists(keys.rel(), eq(planner.sourceKey(extract.key(), keys), stored.key()))
                .select(Rel.concat(
                        Planner.stored(values, stored.row),
                        List.of(Field.of("state", stored.state()), Field.of("in_feed", number(0))),
                        ties.stream()
                                .map(column -> Field.of(column.name(), stored.row.get(column)))
                                .toList(),
                        raw.stream()
                                .map(field -> Field.of(field.name(), Exprs.NULL))
                                .toList()));
        Rel both = changes.rel()
                .select(Rel.concat(Value.fields(values), List.of(changes.state(), fresh), tieFields, raw))
                .unionAll(history)
                .as("feed_and_psa");

        List<Order> order = new ArrayList<>();
        order.add(Order.by(changes.moment().field(), psa.order().get(0).nullable()));
        order.add(Order.by(fresh, false));
        tieFields.forEach(field -> order.add(Order.by(field, true)));
        Window inSourceTime = new Window(Value.fields(changes.key()), order);
        Field before = Field.of("previous_state", inSourceTime.previous(changes.state()));
        Planner.Previous previous = planner.previous(
                inSourceTime,
                (brought.isEmpty() ? changes.business() : brought)
                        .stream()
                                .filter(value -> value.conversion().hasSpellings()
                                        || !changes.key().contains(value))
                                .toList());
        Expr deleted = eq(changes.state(), Indicator.DELETED);
        Expr wasAbsent = ne(coalesce(before, Indicator.DELETED), Indicator.LIVE);
        Expr changesSomething = ne(changes.state(), coalesce(before, Indicator.DELETED));
        Rel kept = both.with(Rel.concat(List.of(before), previous.fields()))
                .as("compared")
                .where(
                        ne(fresh, number(0)),
                        or(changesSomething, and(Indicator.isLive(changes.state()), previous.differs())));

        List<Field> out = new ArrayList<>();
        Rel.concat(changes.business(), List.of(changes.moment()))
                .forEach(value -> out.add(Field.of(value.field().name(), value.field())));
        out.add(Field.of(
                psa.indicator().name(), when(deleted, Indicator.ofDelete(psa), Indicator.ofUpsert(psa, wasAbsent))));
        checksum.ifPresent(sum -> out.add(Field.of(sum.column().name(), sum.compute(raw, changes.business()))));
        return checksum.map(sum -> sum.prepare(kept, raw)).orElse(kept).select(out);
    }
}
