package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.coalesce;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.le;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.ne;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Feed;
import io.dlproxy.catalog.bound.Landing;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.lexer.Argument;
import io.dlproxy.rewriter.value.Checksum;
import io.dlproxy.rewriter.value.Conversion;
import io.dlproxy.rewriter.value.Indicator;
import io.dlproxy.rewriter.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The incoming rows that differ from what precedes them for their key, among themselves or in the PSA. */
public final class Condensed {
    private Condensed() {}

    /** {@code LDA_CONDENSED}. */
    public static Changeset ofFeed(PlanBuilder planner, Feed feed, List<Argument> arguments) {
        DataObject.Interval declared = feed.declared().interval();
        Changes.Bucket bucket = !arguments.isEmpty()
                ? Arguments.bucket(planner, arguments.get(0))
                : declared == null ? null : Changes.Bucket.of(planner, declared);
        return plan(planner, feed.rows(), Changes.ofFeed(planner, feed, bucket));
    }

    /** The landing rows that the PSA still lacks. */
    public static Changeset ofLanding(PlanBuilder planner, Landing landing) {
        return plan(planner, landing.rows(), Landed.changes(planner, landing));
    }

    private static Changeset plan(PlanBuilder planner, Extract extract, Changes changes) {
        Psa psa = extract.psa();
        boolean bringsChecksum =
                psa.column(Role.CHECKSUM).filter(changes::carries).isPresent();
        Optional<Checksum> checksum = Checksum.of(planner.scalars, extract).filter(unused -> !bringsChecksum);
        List<Field> raw = changes.raw().get(checksum.map(Checksum::rawInputs).orElse(List.of()));
        List<Value> brought = extract.checksum() == null ? List.of() : planner.held(extract.compared(), changes.raw());
        List<Value> shared = Rel.concat(changes.business(), brought, changes.order());
        List<Field> carried = Rel.concat(Value.fields(changes.carried()), raw);

        PsaScan stored = new PsaScan(planner, psa);
        List<Column> ties = stored.order().stream().skip(changes.order().size()).toList();
        List<Field> tieFields =
                ties.stream().map(column -> Field.of(column.name(), Exprs.NULL)).toList();
        Field fresh = Field.of("incoming", number(1));
        Rel history = neighbours(planner, extract, changes.order().get(0).conversion(), stored)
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
                                .filter(value -> value.conversion().hasSpellings()
                                        || !changes.key().contains(value))
                                .toList());
        Expr deleted = eq(changes.state(), Indicator.DELETED);
        Expr wasAbsent = ne(coalesce(before, Indicator.DELETED), Indicator.LIVE);
        Expr comesOrGoes = ne(changes.state(), coalesce(before, Indicator.DELETED));
        Rel kept = both.with(Rel.concat(List.of(before), previous.fields()))
                .as("compared")
                .where(
                        ne(fresh, number(0)),
                        or(comesOrGoes, and(Indicator.isLive(changes.state()), previous.differs())));

        List<Value> out = Rel.concat(changes.business(), changes.order(), changes.carried());
        if (!changes.carries(psa.indicator())) {
            out.add(planner.computed(
                    psa.indicator(), when(deleted, Indicator.ofDelete(psa), Indicator.ofUpsert(psa, wasAbsent))));
        }
        checksum.ifPresent(sum -> out.add(sum.value(raw, changes.business())));
        return Changeset.of(
                checksum.map(sum -> sum.prepare(kept, raw)).orElse(kept),
                out,
                when(deleted, number(Changeset.DELETED), wasAbsent, number(Changeset.NEW), number(Changeset.CHANGED)));
    }

    /** The stored rows that an incoming one can follow: for each incoming key, those from the last before its first on. */
    private static Rel neighbours(PlanBuilder planner, Extract extract, Conversion moment, PsaScan stored) {
        TableScan incoming = planner.read(extract, "src");
        List<Value> heldKey = planner.held(extract.key(), incoming);
        List<Field> key = Value.fields(heldKey);
        Field first = Field.of("first_moment", moment.ofSource(incoming.get(moment.source())));
        Rel firsts = incoming.rel().groupBy(key, List.of(), List.of(first)).as("firsts");

        PsaScan other = new PsaScan(planner, stored.psa);
        Field own = stored.row.get(moment.stored());
        Field others = other.row.get(moment.stored());
        boolean seeks = heldKey.stream().allMatch(part -> part.conversion().seeks());
        if (planner.dialect.latestRowStrategy(seeks && stored.psa.table().canSeek(stored.psa.key()))
                == Dialect.LatestRowStrategy.SEEK) {
            planner.note("looked up each incoming key in " + stored.psa.table().name()
                    + ", as an index starts with the key");
            Expr precedes = or(lt(moment.ofStored(own), first), moment.stored().nullable() ? isNull(own) : Exprs.FALSE);
            return firsts.sortedBy(key)
                    .as("firsts")
                    .lateral(
                            false,
                            () -> stored.row
                                    .rel()
                                    .where(eq(stored.key(), key), precedes)
                                    .first(stored.newestFirst())
                                    .as("last_before")
                                    .unionAll(other.row
                                            .rel()
                                            .where(eq(other.key(), key), le(first, moment.ofStored(others))))
                                    .as("neighbours"));
        }
        Rel preceded = firsts.leftJoin(other.row.rel(), eq(other.key(), key), lt(moment.ofStored(others), first));
        if (moment.stored().nullable()) {
            return stored.row
                    .rel()
                    .join(preceded.groupBy(key, others).as("floors"), eq(stored.key(), key))
                    .where(or(isNull(others), le(others, own)));
        }
        // As a plain comparison in the join, it is tested before a row's values are fetched.
        Field floor = Field.of("floor", coalesce(moment.ofStored(others), first));
        return stored.row
                .rel()
                .join(
                        preceded.groupBy(key, floor).as("floors"),
                        eq(stored.key(), key),
                        le(floor, moment.ofStored(own)));
    }
}
