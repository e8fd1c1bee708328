package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.Conventions.Recipe;
import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Feed;
import io.dlproxy.catalog.bound.Landing;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.dialect.Preconditions.Access;
import io.dlproxy.rewriter.dialect.Preconditions.Use;
import io.dlproxy.rewriter.dialect.Transactions.ReadConsistency;
import io.dlproxy.rewriter.load.StagedChanges.Destination;
import io.dlproxy.rewriter.plan.Changeset;
import io.dlproxy.rewriter.plan.Condensed;
import io.dlproxy.rewriter.plan.Delta;
import io.dlproxy.rewriter.plan.InputAssertions;
import io.dlproxy.rewriter.plan.LatestRow;
import io.dlproxy.rewriter.plan.PlanBuilder;
import io.dlproxy.rewriter.step.Script;
import io.dlproxy.rewriter.step.Step;
import io.dlproxy.rewriter.value.Checksum;
import io.dlproxy.rewriter.value.Conversion;
import io.dlproxy.rewriter.value.Value;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps that the loads of a PSA and of its landing table share. */
public final class PsaLoad {
    public final ScriptBuilder steps;
    public final DataObject object;
    public final Psa psa;
    private final PlanBuilder planner;
    private final Binder binder;
    private @Nullable LandingJournal journal;

    public PsaLoad(LoadContext context, String name) throws SQLException {
        this.object = context.object(name);
        this.steps = new ScriptBuilder(context, object.conventions().clock());
        this.planner = steps.planner;
        this.binder = steps.binder;
        this.psa = binder.psa(object);
    }

    public Landing landing() throws SQLException {
        return binder.landing(object);
    }

    public Script script() {
        if (journal != null) {
            journal.journal.prune();
        }
        return steps.build(object.name());
    }

    /** Locks the PSA, and checks the preconditions of it and of the other tables. */
    public void begin(Use... others) throws SQLException {
        steps.lock(object, List.of(psa.table()));
        steps.require(Rel.concat(List.of(others), List.of(readOf(psa.table()))));
        if (object.landing() != null) {
            journal = LandingJournal.open(steps, landing()).orElse(null);
        }
    }

    /** The source or the feed. */
    public Use input() throws SQLException {
        return readOf(
                object.changes() == null
                        ? binder.source(object)
                        : binder.feed(object).rows().table());
    }

    private Use readOf(Table table) {
        return new Use(
                table,
                Access.READ,
                table.columns().stream()
                        .filter(column -> !Names.contains(object.ignore(), column.name()))
                        .toList());
    }

    /** The landing table as a copy of some of its rows holds it. What was unique there is unique here. */
    private static Landing copied(Landing landing, Table copy) {
        Extract rows = landing.rows();
        Table table =
                new Table(copy.name(), rows.table().columns(), rows.table().indexes());
        return new Landing(new Extract(rows.psa(), table, rows.pairs(), rows.checksum()), landing.columns());
    }

    /** Appends the landing rows that change something and that no load has dealt with, and leaves them in their table. */
    public void append(Landing landing) throws SQLException {
        if (journal == null) {
            commit(checked(landing));
        } else {
            take(landing, copyOf(landing), false);
        }
    }

    /** The same for a copy of the rows. If they are about to be deleted, it makes sure that they have arrived. */
    public void take(Landing landing, Table copy, boolean moved) throws SQLException {
        Table unseen = journal == null ? copy : journal.unseen(copy);
        StagedChanges changes = checked(copied(landing, journal == null ? copy : journal.candidates(copy, unseen)));
        if (moved) {
            new InsertVerification(steps, psa.table()).expect(changes.read().rel(), () -> commit(changes));
        } else {
            commit(changes);
        }
        if (journal != null) {
            journal.forgetAbsent(copy);
            journal.recordStoredRepeats(changes);
            journal.record(unseen, changes);
        }
    }

    /** Appends the rows that this load has landed, and any that another program has landed since. */
    public void appendLanded(Landing landing) {
        if (journal == null) {
            commit(pending(landing));
            return;
        }
        Table copy = copyOf(landing);
        StagedChanges changes = pending(copied(landing, copy));
        commit(changes);
        journal.record(copy, changes);
    }

    /** Others may land rows meanwhile, and exactly those that are read must be recorded. */
    private Table copyOf(Landing landing) {
        return steps.stage(
                "landed",
                steps.read(landing.table(), "landing").rel(),
                landing.table().columns());
    }

    /** Refuses the load if rows that it is about to replace would change the PSA, unless it is forced. Gives what replaces them. */
    public Runnable abandon(Landing landing, Step.BeginDelete waiting) {
        Table unseen = journal == null ? waiting.copy() : journal.unseen(waiting.copy());
        steps.refuse.any(
                ErrorCode.UNLOADED_LANDING_ROWS,
                Condensed.ofLanding(planner, copied(landing, unseen)).rel().where(not(steps.options.forced())),
                landing.table().name() + " has rows that never reached "
                        + psa.table().name() + ". Call LOAD_PSA or LOAD first, or erase them with force => true.");
        return () -> {
            if (journal != null) {
                journal.forgetAbsent(waiting.copy());
                journal.record(unseen, null);
            }
            replace(waiting);
        };
    }

    /** Deletes the landing rows, all of which are recorded by now. */
    public void replace(Step.BeginDelete waiting) {
        steps.write.finishDelete(waiting);
        if (journal != null) {
            journal.recordDeleted();
        }
    }

    /** Logs how far the PSA reaches, for a load that has no timestamp of its own. An undo tells later rows by that. */
    public void logNewestRow() {
        steps.log().ifPresent(log -> {
            TableScan row = steps.read(psa.table(), "psa");
            Field greatest = row.get(psa.inscribed());
            log.set(
                    LogTable.NEWEST,
                    row.rel().groupBy(List.of(), greatest).as("newest"),
                    InscriptionTimestamp.timestamps(steps.scalars, psa).read(psa, psa.inscribed(), greatest));
        });
    }

    /** As {@link #pending}, for rows that another program may have landed. */
    private StagedChanges checked(Landing landing) throws SQLException {
        if (!object.hasLocalInput()) {
            followDropped(landing.rows(), Destination.of(psa));
        }
        if (!landing.technical().containsKey(Role.CHECKSUM)) {
            refuseForeignChecksums(landing.rows());
        }
        StagedChanges batch = pending(landing);
        if (object.changes() == null) { // a feed's deletes are stated, and no sign of a partial extract
            refuseMassDelete(batch, LatestRow.of(planner, psa).live());
        }
        return batch;
    }

    private void refuseMassDelete(StagedChanges batch, Rel live) {
        steps.refuse.massDelete(object, psa.table(), batch.ofKind(batch.read(), Changeset.DELETED), live);
    }

    /** Stages the landing rows that change something. */
    private StagedChanges pending(Landing landing) {
        StagedChanges batch = StagedChanges.stage(steps, psa, Condensed.ofLanding(planner, landing));
        batch.refuseUnstorable(Destination.of(psa));
        TableScan row = batch.read();
        TableScan stored = steps.read(psa.table(), "psa");
        List<Column> place = Rel.concat(psa.key(), psa.order()).stream()
                .filter(column -> batch.columns().containsKey(column) && column.takesValue())
                .toList();
        steps.refuse.any(
                ErrorCode.DUPLICATE_KEY,
                row.rel().whereExists(stored.rel(), eq(stored.get(place), batch.get(row, place))),
                object.landing() + " has a row for the key ",
                planner.checks.describe(IntStream.range(0, psa.key().size())
                        .mapToObj(i ->
                                requireNonNull(batch.columns().get(psa.key().get(i))))
                        .map(column -> new Value(row.get(column), new Conversion(steps.scalars, column, column)))
                        .toList()),
                " that differs from the one stored at the same timestamp. Give it a later one.");
        return batch;
    }

    /** Counts the changes, and appends them to the PSA. */
    private void commit(StagedChanges batch) {
        batch.count();
        batch.insert(Destination.of(psa), null);
    }

    /** Writes what the source or the feed changes, once every check has passed and {@code makeRoom} has run. */
    public StagedChanges receive(Destination to, Runnable makeRoom) throws SQLException {
        Feed feed = object.changes() == null ? null : binder.feed(object);
        Extract extract = feed == null ? binder.extract(object) : feed.rows();
        followDropped(extract, to);
        refuseForeignChecksums(extract);
        ColumnType coarsest = Stream.of(
                        psa.inscribed(), requireNonNull(to.technical().get(Role.INSCRIPTION_TIMESTAMP)))
                .map(Column::type)
                .min(Comparator.comparingInt(ColumnType::scale))
                .orElseThrow();
        InscriptionTimestamp inscription = InscriptionTimestamp.take(steps, psa, coarsest);
        Optional<MarkedFeed> marked = feed == null ? Optional.empty() : MarkedFeed.read(steps, feed);
        StagedChanges batch = StagedChanges.stage(
                steps,
                psa,
                marked.map(MarkedFeed::changes)
                        .orElseGet(() -> feed == null ? Delta.of(planner, extract) : Condensed.ofFeed(planner, feed)));
        inscription.refuseTie(psa, batch.read().rel());
        if (feed == null && steps.readConsistency() == ReadConsistency.NONE) {
            steps.refuse.any(
                    ErrorCode.CONCURRENT_CHANGE,
                    changedAndDeleted(batch),
                    InputAssertions.changedWhileRead(extract.table()));
        }
        Stream.of(to, Destination.of(psa)).distinct().forEach(batch::refuseUnstorable);
        if (feed == null) {
            refuseMassDelete(
                    batch,
                    steps.readConsistency() == ReadConsistency.TRANSACTION
                            ? liveKeys(extract, batch)
                            : LatestRow.of(planner, psa).live());
        }
        marked.ifPresent(marks -> marks.advance(inscription));
        makeRoom.run();
        batch.insert(to, inscription);
        steps.log().ifPresent(log -> inscription.logTo(log, batch.read().rel()));
        return batch;
    }

    /** Under TOP (1), SQL Server would join the batch to itself by nested loops, which on good data never end early. */
    private Rel changedAndDeleted(StagedChanges batch) {
        TableScan row = batch.read();
        Field greatest = Field.of("greatest_kind", batch.kind(row));
        Field least = Field.of("least_kind", batch.kind(row));
        return row.rel()
                .groupBy(batch.get(row, psa.key()), List.of(greatest), List.of(least))
                .as("kinds")
                .where(lt(least, greatest));
    }

    /**
     * The PSA's live keys are the source's, less the new ones, plus the deleted: that spares a second pass over the PSA.
     * It holds only within one snapshot: a source that was refilled since the delta would count twice.
     */
    private Rel liveKeys(Extract extract, StagedChanges batch) {
        TableScan source = planner.readInput(extract.table(), "src");
        List<Field> key = Value.fields(planner.converted(extract.key(), source));
        Rel keys = planner.isUnique(extract, List.of())
                ? source.rel().select(key).as("keys")
                : source.rel().groupBy(key).as("keys");
        TableScan added = batch.read();
        List<Field> addedKey = batch.get(added, psa.key());
        // Unlike NOT EXISTS, a join lets DuckDB stop once it has enough keys.
        return keys.leftJoin(batch.ofKind(added, Changeset.NEW).as("added"), eq(addedKey, key))
                .where(isNull(addedKey.get(0)))
                .select(List.of())
                .unionAll(batch.ofKind(batch.read(), Changeset.DELETED).select(List.of()));
    }

    /** The columns that the source has dropped must take NULL, and are logged. */
    private void followDropped(Extract extract, Destination to) {
        for (Column dropped : extract.dropped()) {
            steps.log().ifPresent(log -> log.note(LoggedDrops.note(dropped)));
            for (Destination table : List.of(Destination.of(psa), to)) {
                Column column = table.columns().get(dropped);
                if (column != null && !column.nullable()) {
                    throw object.refuse(
                            extract.table().name() + " no longer has " + dropped.name() + ", which is NOT NULL in "
                                    + table.table().name()
                                    + ". Allow NULL there with `dlproxy ddl --apply`, or if it was renamed, map it under `columns:`.");
                }
            }
        }
    }

    /** Another loader beside ours would take checksums of another recipe for changes. One stored row tells. */
    private void refuseForeignChecksums(Extract extract) throws SQLException {
        Optional<Checksum> checksum = Checksum.of(steps.scalars, extract);
        if (checksum.isEmpty()
                || extract.checksum() != null
                || object.conventions().checksumRecipe() != Recipe.Named.UNSTATED) {
            return;
        }
        StoredChecksums stored = StoredChecksums.of(planner, extract, checksum.get(), rows -> rows.first(List.of()));
        steps.refuse.any(
                ErrorCode.CHECKSUM_MISMATCH,
                new EarlierChecksums(planner, extract, checksum.get(), stored).foreign(binder.definitions()),
                "the checksums in " + psa.table().name()
                        + " are not those of the recipe exact. State the recipe that made them in"
                        + " `checksumRecipe:`, or `checksumRecipe: exact` to go on with that one.");
    }
}
