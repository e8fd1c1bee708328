package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.coalesce;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.flag;
import static io.dlproxy.rewriter.algebra.Exprs.ne;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.when;
import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Feed;
import io.dlproxy.catalog.bound.Landing;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.value.Checksum;
import io.dlproxy.rewriter.value.Indicator;
import io.dlproxy.rewriter.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The incoming rows that differ from what precedes them for their key, among themselves or in the PSA. */
public final class Condensed {
    private Condensed() {}

    /** The feed's rows, by the interval that the catalog declares. */
    public static Changeset ofFeed(PlanBuilder planner, Feed feed) {
        return ofFeed(planner, feed, null, null);
    }

    /** The same, by another interval if one is given, and in the light of the marks if there are any. */
    public static Changeset ofFeed(
            PlanBuilder planner, Feed feed, Changes.@Nullable Bucket bucket, @Nullable Marks marks) {
        return plan(planner, feed.rows(), FeedRows.changes(planner, feed, bucket, marks), false);
    }

    /**
     * What a load needs to move the marks on, too. Each key's last row is there even if it is {@link Changeset#REPEATED},
     * and the kind is followed by {@link Marks.Progress#fields}.
     */
    public static Changeset withLastRows(PlanBuilder planner, Marks marks) {
        Feed feed = marks.feed();
        return plan(planner, feed.rows(), FeedRows.changes(planner, feed, null, marks), true);
    }

    /** The landing rows that the PSA still lacks. */
    public static Changeset ofLanding(PlanBuilder planner, Landing landing) {
        return plan(planner, landing.rows(), Landed.changes(planner, landing), false);
    }

    private static Changeset plan(PlanBuilder planner, Extract extract, Changes changes, boolean lastRows) {
        Psa psa = extract.psa();
        boolean bringsChecksum =
                psa.column(Role.CHECKSUM).filter(changes::carries).isPresent();
        Optional<Checksum> checksum = Checksum.of(planner.scalars, extract).filter(unused -> !bringsChecksum);
        List<Field> raw = changes.raw().get(checksum.map(Checksum::rawInputs).orElse(List.of()));
        Marks.Progress progress = changes.progress();
        UnaryOperator<Value> orStored = progress == null ? value -> value : progress::orStored;
        List<Value> brought = extract.checksum() == null
                ? List.of()
                : planner.converted(extract.compared(), changes.raw()).stream()
                        .map(orStored)
                        .toList();
        List<Value> shared = Rel.concat(changes.business(), brought, changes.order());
        List<Field> carried = Rel.concat(
                        Value.fields(changes.carried()), raw, progress == null ? List.of() : progress.carried())
                .stream()
                .distinct()
                .toList();

        PsaScan stored = changes.order().isEmpty()
                ? latestRows(planner, extract)
                : new Neighbours(planner, extract, changes.order().get(0).conversion()).rows();
        List<Column> ties = stored.order().stream().skip(changes.order().size()).toList();
        List<Field> tieFields =
                ties.stream().map(column -> Field.of(column.name(), Exprs.NULL)).toList();
        Field fresh = Field.of("incoming", number(1));
        Rel history = stored.row
                .rel()
                .select(Rel.concat(
                        PlanBuilder.stored(shared, stored.row),
                        List.of(Field.of("state", stored.state()), Field.of("incoming", number(0))),
                        stored.row.get(ties),
                        carried.stream()
                                .map(field -> Field.of(field.name(), Exprs.NULL))
                                .toList()));
        Rel both = changes.rel()
                .select(Rel.concat(Value.fields(shared), List.of(changes.state(), fresh), tieFields, carried))
                .unionAll(history)
                .as("all_rows");

        List<Order> order = new ArrayList<>();
        changes.order()
                .forEach(value -> order.add(
                        Order.by(value.field(), value.conversion().stored().nullable())));
        order.add(Order.by(fresh, false));
        Rel.concat(tieFields, changes.sequence()).forEach(field -> order.add(Order.by(field, true)));
        Window inTime = new Window(Value.fields(changes.key()), order);
        Field before = Field.of("previous_state", inTime.previous(changes.state()));
        Previous previous = Previous.of(
                planner.scalars,
                inTime,
                (brought.isEmpty() ? changes.business() : brought)
                        .stream()
                                .filter(value -> value.conversion().use().isCompared())
                                .filter(value -> value.conversion().equalKeysMayDiffer()
                                        || !changes.key().contains(value))
                                .toList());
        Expr deleted = eq(changes.state(), Indicator.DELETED);
        Expr wasAbsent = ne(coalesce(before, Indicator.DELETED), Indicator.LIVE);
        Expr comesOrGoes = ne(changes.state(), coalesce(before, Indicator.DELETED));
        Expr changesKey = or(comesOrGoes, and(Indicator.isLive(changes.state()), previous.differs()));
        Expr kind =
                when(deleted, number(Changeset.DELETED), wasAbsent, number(Changeset.NEW), number(Changeset.CHANGED));
        Rel compared = both.with(Rel.concat(List.of(before), previous.fields())).as("compared");
        Field counts = Field.of("counts", flag(changesKey));
        Rel kept = lastRows
                ? compared.where(ne(fresh, number(0)))
                        .with(counts)
                        .as("judged")
                        .where(or(
                                eq(counts, number(1)),
                                eq(requireNonNull(progress).last(), number(1))))
                : compared.where(ne(fresh, number(0)), changesKey);

        List<Value> out = Rel.concat(changes.business(), changes.order(), changes.carried());
        if (!changes.carries(psa.indicator())) {
            out.add(planner.computed(
                    psa.indicator(), when(deleted, Indicator.ofDelete(psa), Indicator.ofUpsert(psa, wasAbsent))));
        }
        Optional<Value> sum =
                checksum.map(recipe -> recipe.value(raw, changes.business())).map(orStored);
        Rel rows = checksum.isPresent() ? checksum.get().prepare(kept, raw) : kept;
        if (!lastRows) {
            sum.ifPresent(out::add);
            return Changeset.of(rows, out, kind);
        }
        Expr repeats = eq(counts, number(0));
        sum.ifPresent(value -> out.add(value.where(not(repeats))));
        return Changeset.of(
                rows,
                out,
                when(repeats, number(Changeset.REPEATED), kind),
                requireNonNull(progress).fields(changes.state()));
    }

    /** Rows that are dated by their load follow the latest of their key. */
    private static PsaScan latestRows(PlanBuilder planner, Extract extract) {
        Psa psa = extract.psa();
        TableScan incoming = planner.read(extract, "src");
        TableScan stored = planner.read(psa);
        List<Value> key = planner.converted(extract.key(), incoming);
        Rel wanted = stored.rel()
                .whereExists(
                        incoming.rel().select(Value.fields(key)).as("keys"),
                        eq(Value.fields(key), Marks.stored(key, stored.get(psa.key()))));
        return LatestRow.of(planner, psa, Input.of(stored.among(wanted))).stored();
    }
}
