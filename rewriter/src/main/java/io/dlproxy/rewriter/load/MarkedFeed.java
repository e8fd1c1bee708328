package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.flag;
import static io.dlproxy.rewriter.algebra.Exprs.isNotNull;
import static io.dlproxy.rewriter.algebra.Exprs.le;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Feed;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.dialect.Comparisons;
import io.dlproxy.rewriter.plan.Changeset;
import io.dlproxy.rewriter.plan.Condensed;
import io.dlproxy.rewriter.plan.Marks;
import io.dlproxy.rewriter.value.Conversion;
import io.dlproxy.rewriter.value.Value;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Condenses a feed against its {@link Marks}, and moves them on. One statement reads the feed for both. */
final class MarkedFeed {
    private final ScriptBuilder steps;
    private final Journal journal;
    private final Marks.Layout layout;
    private final Psa psa;
    private final Changeset condensed;
    private final Column kind = ScriptBuilder.intColumn(Changeset.KIND);
    private final Column last = ScriptBuilder.intColumn("dlproxy_last");

    /** The column of {@link #seen} for each of the PSA's. */
    private final Map<Column, Column> columns;

    /** The rows that change something, and each key's last. */
    private final Table seen;

    private MarkedFeed(ScriptBuilder steps, Journal journal, Marks marks) {
        this.steps = steps;
        this.journal = journal;
        this.layout = marks.layout();
        this.psa = marks.feed().rows().psa();
        TableScan mark = journal.current();
        journal.remove(mark, mark.rel().whereExists(marks.wasEmptied(steps.planner)));
        this.condensed = Condensed.withLastRows(steps.planner, marks);
        this.columns = StagedChanges.columns(condensed);
        this.seen = steps.stage(
                "seen",
                condensed.rel(),
                Rel.concat(
                        List.copyOf(columns.values()),
                        List.of(kind, last),
                        layout.sequence(),
                        List.of(layout.state())));
    }

    /** Reads the feed. Absent, and without steps, if the warehouse cannot keep marks. */
    static Optional<MarkedFeed> read(ScriptBuilder steps, Feed feed) throws SQLException {
        Marks.Layout layout = Marks.Layout.of(feed);
        return Journal.open(steps, Journal.Kind.FEED, feed.rows().psa(), layout.columns())
                .map(journal -> new MarkedFeed(steps, journal, new Marks(feed, layout, journal::current)));
    }

    /** The rows that change something. */
    Changeset changes() {
        TableScan row = steps.read(seen, "seen");
        List<Value> values = condensed.values().stream()
                .map(value -> new Value(row.get(staged(value.conversion().stored())), value.conversion()))
                .toList();
        return new Changeset(
                row.rel().where(not(repeats(row))).select(Rel.concat(Value.fields(values), List.of(row.get(kind)))),
                values,
                row.get(kind));
    }

    /** Replaces the marks that change. */
    void advance(InscriptionTimestamp inscription) {
        Rel next = ofChanges(inscription).unionAll(ofRepeats()).as("next_marks");
        Map<Column, Expr> values = ScriptBuilder.zip(layout.columns(), next.fields());
        TableScan old = journal.current();
        Comparisons comparisons = steps.scalars.comparisons();
        Expr differs = comparisons.anyDiffers(layout.place().stream()
                .map(column -> new Comparisons.Compared(
                        comparisons.comparable(requireNonNull(values.get(column)), column.type()),
                        comparisons.comparable(old.get(column), column.type()),
                        column.type(),
                        column.type().isPadded(),
                        true))
                .toList());
        Table moved = steps.stage(
                "marks",
                next.whereNotExists(
                        old.rel(),
                        eq(
                                old.get(layout.key()),
                                next.fields().subList(0, layout.key().size())),
                        eq(flag(differs), number(0))),
                layout.columns());

        TableScan mark = steps.read(moved, "marks");
        TableScan replaced = journal.current();
        journal.remove(
                replaced,
                replaced.rel().whereExists(mark.rel(), eq(mark.get(layout.key()), replaced.get(layout.key()))));
        journal.add(mark.rel(), ScriptBuilder.zip(layout.columns(), mark.get(layout.columns())));
        journal.prune();
    }

    /** A row that is written is its own anchor. */
    private Rel ofChanges(InscriptionTimestamp inscription) {
        TableScan row = steps.read(seen, "seen");
        Rel rows = lastRows(row, not(repeats(row)));
        List<Field> place = place(row);
        if (!layout.moment().isEmpty()) {
            return rows.select(Rel.concat(place, List.of(Field.of("anchor", stored(row, leading())))));
        }
        TableScan clock = steps.read(inscription.table(), "clock");
        Expr inscribed = InscriptionTimestamp.timestamps(steps.scalars, psa)
                .write(
                        psa,
                        psa.inscribed(),
                        clock.get(inscription.table().columns().get(0)));
        return rows.join(clock.rel()).select(Rel.concat(place, List.of(Field.of("anchor", inscribed))));
    }

    /** A repeat's anchor is the last row before it, be that stored already or written by this load. */
    private Rel ofRepeats() {
        TableScan stored = steps.planner.read(psa);
        List<Column> placing = Rel.concat(psa.key(), List.of(leading()));
        Rel earlier = stored.rel().select(stored.get(placing));
        Field moment = stored.get(leading());
        TableScan repeat = steps.read(seen, "seen");
        Expr precedes = isNotNull(moment);
        if (!layout.moment().isEmpty()) {
            TableScan written = steps.read(seen, "seen");
            earlier =
                    earlier.unionAll(written.rel().where(not(repeats(written))).select(stored(written, placing)));
            precedes = le(moment, stored(repeat, leading()));
        }
        List<Field> key = stored(repeat, psa.key());
        Field anchor = Field.of("anchor", moment);
        Rel anchors = lastRows(repeat, repeats(repeat))
                .with(key)
                .as("repeats")
                .join(earlier.as("earlier"), eq(stored.get(psa.key()), key), precedes)
                .groupBy(key, anchor)
                .as("anchors");

        TableScan row = steps.read(seen, "seen");
        List<Field> place = place(row);
        return lastRows(row, repeats(row))
                .select(place)
                .as("repeats")
                .leftJoin(anchors, eq(key, place.subList(0, key.size())))
                .select(Rel.concat(place, List.of(anchor)));
    }

    /** A row whose key or timestamp the PSA could not store is never written, and needs no mark. */
    private Rel lastRows(TableScan row, Expr condition) {
        return row.rel()
                .where(
                        eq(row.get(last), number(1)),
                        condition,
                        and(keyAndMoment().stream()
                                .map(this::conversion)
                                .filter(Conversion::mayLoseData)
                                .map(conversion ->
                                        eq(flag(conversion.losesData(row.get(conversion.source()))), number(0)))
                                .toList()));
    }

    /** A mark's fields but for its anchor, yet to be projected. */
    private List<Field> place(TableScan row) {
        return Rel.concat(stored(row, keyAndMoment()), row.get(layout.sequence()), List.of(row.get(layout.state())));
    }

    private List<Column> keyAndMoment() {
        return Rel.concat(psa.key(), layout.moment().isEmpty() ? List.of() : List.of(leading()));
    }

    private Column leading() {
        return psa.order().get(0);
    }

    private Expr repeats(TableScan row) {
        return eq(row.get(kind), number(Changeset.REPEATED));
    }

    private List<Field> stored(TableScan row, List<Column> some) {
        return some.stream()
                .map(column -> Field.of(column.name(), stored(row, column)))
                .toList();
    }

    private Expr stored(TableScan row, Column column) {
        return conversion(column).store(row.get(staged(column)));
    }

    private Conversion conversion(Column column) {
        return steps.planner.conversion(new Extract.Pair(staged(column), column));
    }

    private Column staged(Column column) {
        return requireNonNull(columns.get(column));
    }
}
