package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.flag;
import static io.dlproxy.rewriter.algebra.Exprs.isNotNull;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.le;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.usually;
import static io.dlproxy.rewriter.algebra.Exprs.when;
import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Landing;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.dialect.Comparisons;
import io.dlproxy.rewriter.value.Conversion;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the landing rows that loads have dealt with. Such a row is not taken again, so one that someone has deleted from
 * the PSA stays deleted. The copy also lets an undo put back the rows that a load replaced.
 */
public final class LandingJournal {
    /** The load that wrote the row to the PSA. NULL for one that changed nothing. */
    static final Column STORED_BY = ScriptBuilder.column("dlproxy_stored_by", LogTable.ID);

    /** The load that deleted the row from the landing table. NULL if another program did. */
    static final Column DELETED_BY = ScriptBuilder.column("dlproxy_deleted_by", LogTable.ID);

    final Journal journal;

    /** The journal's column for each of the landing table's. */
    final Map<Column, Column> columns;

    private final ScriptBuilder steps;
    private final Landing landing;
    private final Psa psa;

    private LandingJournal(ScriptBuilder steps, Landing landing, Journal journal) {
        this.steps = steps;
        this.landing = landing;
        this.psa = landing.rows().psa();
        this.journal = journal;
        this.columns = columns(landing);
    }

    /** Empty if the load has no log. */
    static Optional<LandingJournal> open(ScriptBuilder steps, Landing landing) throws SQLException {
        List<Column> all = Rel.concat(List.copyOf(columns(landing).values()), List.of(STORED_BY, DELETED_BY));
        return Journal.open(steps, Journal.Kind.LANDED, landing.rows().psa(), all)
                .map(journal -> new LandingJournal(steps, landing, journal));
    }

    /** Those that have a place in the PSA are named as there. */
    private static Map<Column, Column> columns(Landing landing) {
        Map<Column, Column> columns = new LinkedHashMap<>();
        landing.columns().forEach((stored, own) -> columns.put(own, ScriptBuilder.column(stored.name(), own.type())));
        for (Column own : landing.table().columns()) {
            if (own.filling() != Column.Filling.COMPUTED) {
                columns.putIfAbsent(own, ScriptBuilder.column(own.name(), own.type()));
            }
        }
        return columns;
    }

    /** The journal's columns for the key. */
    static List<Column> key(Landing landing) {
        Map<Column, Column> columns = columns(landing);
        return landing.rows().key().stream()
                .map(pair -> requireNonNull(columns.get(pair.source())))
                .toList();
    }

    /** Stages the rows of a copy of the landing table that no load has dealt with. */
    public Table unseen(Table copy) {
        TableScan row = steps.read(copy, "landing");
        TableScan seen = journal.current();
        return steps.stage("unseen", row.rel().whereNotExists(seen.rel(), isSame(row, seen)), copy.columns());
    }

    /** Stages the unseen rows, and those that changed nothing so far but may now, as an unseen one comes before them. */
    Table candidates(Table copy, Table unseen) {
        TableScan row = steps.read(copy, "landing");
        TableScan seen = journal.current();
        TableScan late = steps.planner.readInput(
                unseen,
                "unseen",
                landing.rows().key().stream().map(Extract.Pair::source).toList());
        Column moment = requireNonNull(landing.columns().get(psa.order().get(0)));
        List<Extract.Pair> key = landing.rows().key();
        Rel repeats = row.rel()
                .whereExists(unstored(seen), isSame(row, seen))
                .whereExists(
                        late.rel(),
                        eq(steps.planner.sourceKey(key, late), steps.planner.sourceKey(key, row)),
                        le(late.get(moment), row.get(moment)));
        return steps.stage("candidates", steps.read(unseen, "unseen").rel().unionAll(repeats), copy.columns());
    }

    private static Rel unstored(TableScan seen) {
        return seen.rel().where(usually(isNull(seen.get(STORED_BY))));
    }

    /** Forgets the rows that another program has deleted from the landing table, of which this is a copy. */
    void forgetAbsent(Table copy) {
        TableScan row = steps.read(copy, "landing");
        TableScan seen = journal.current();
        journal.remove(seen, seen.rel().whereNotExists(row.rel(), isSame(row, seen)));
    }

    /** Records which of the rows that changed nothing before are among those that this load has written. */
    void recordStoredRepeats(StagedChanges written) {
        TableScan seen = journal.current();
        TableScan batch = written.read();
        journal.stamp(
                seen,
                unstored(seen)
                        .whereExists(
                                batch.rel(), isAt(written, batch, own -> seen.get(requireNonNull(columns.get(own))))),
                STORED_BY);
    }

    /** Records rows as dealt with, and which of them this load has written. */
    void record(Table unseen, @Nullable StagedChanges written) {
        TableScan row = steps.read(unseen, "unseen");
        Map<Column, Expr> values = new LinkedHashMap<>();
        columns.forEach((own, kept) -> values.put(kept, row.get(own)));
        if (written == null) {
            journal.add(row.rel(), values);
            return;
        }
        TableScan batch = written.read();
        journal.add(row.rel().leftJoin(batch.rel(), isAt(written, batch, row::get)), id -> {
            values.put(STORED_BY, when(isNotNull(written.kind(batch)), id, Exprs.NULL));
            return values;
        });
    }

    /** Records that this load deletes all recorded rows from the landing table. */
    void recordDeleted() {
        TableScan seen = journal.current();
        journal.stamp(seen, seen.rel(), Journal.REMOVED_BY, DELETED_BY);
    }

    /** The PSA's columns by which a landing row is found there: the key, and those of the order that it brings. */
    List<Column> place() {
        return Rel.concat(psa.key(), psa.order()).stream()
                .filter(column -> landing.columns().containsKey(column)
                        && (column.takesValue() || psa.key().contains(column)))
                .toList();
    }

    /** Whether a landing row has these values, in their common type, for the {@link #place}. Only a record id may be NULL. */
    Expr isAt(Function<Column, Field> landed, BiFunction<Column, Conversion, Expr> values) {
        List<Expr> equal = new ArrayList<>();
        for (Column stored : place()) {
            Column own = requireNonNull(landing.columns().get(stored));
            Conversion conversion = steps.planner.conversion(new Extract.Pair(own, stored));
            Expr left = conversion.ofSource(landed.apply(own));
            Expr right = values.apply(stored, conversion);
            equal.add(
                    equal.size() > psa.key().size()
                            ? steps.scalars.comparisons().notDistinct(left, right)
                            : eq(left, right));
        }
        return and(equal);
    }

    private Expr isAt(StagedChanges written, TableScan batch, Function<Column, Field> landed) {
        return isAt(
                landed,
                (stored, conversion) -> written.get(batch, List.of(stored)).get(0));
    }

    /** The key and the timestamp find the row, and no value may differ. A row that lacks them is never the same. */
    private Expr isSame(TableScan landed, TableScan seen) {
        List<Expr> found = new ArrayList<>();
        for (Column stored : Rel.concat(psa.key(), psa.order().subList(0, 1))) {
            Column own = requireNonNull(landing.columns().get(stored));
            found.add(eq(landed.get(own), seen.get(requireNonNull(columns.get(own)))));
        }
        List<Comparisons.Compared> values = new ArrayList<>();
        columns.forEach((own, kept) -> {
            Conversion same = new Conversion(steps.scalars, kept, kept);
            values.add(same.compare(same.comparable(landed.get(own)), same.comparable(seen.get(kept))));
        });
        // As a flag, the comparison stays out of the join's keys and is never unknown.
        return and(and(found), eq(flag(steps.scalars.comparisons().anyDiffers(values)), number(0)));
    }
}
