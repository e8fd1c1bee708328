package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.flag;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.ne;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.string;
import static io.dlproxy.rewriter.algebra.Exprs.usually;
import static io.dlproxy.rewriter.algebra.Exprs.when;
import static io.dlproxy.rewriter.load.LogTable.INSCRIBED;
import static io.dlproxy.rewriter.load.LogTable.INSCRIBED_ROWS;
import static io.dlproxy.rewriter.load.LogTable.LOAD_ID;
import static io.dlproxy.rewriter.load.LogTable.NEWEST;
import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.bound.Landing;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.dialect.Preconditions.Access;
import io.dlproxy.rewriter.dialect.Preconditions.Use;
import io.dlproxy.rewriter.plan.Changeset;
import io.dlproxy.rewriter.step.Script;
import io.dlproxy.rewriter.value.Timestamps;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes back a PSA's newest load. The rows that the load inscribed itself are found by its timestamp, and those that it took
 * from the landing table by the {@link LandingJournal}.
 */
public final class Undo {
    private static final Column AGE = ScriptBuilder.column("age", LogTable.ID);

    private final ScriptBuilder steps;
    private final DataObject object;
    private final Psa psa;
    private final Timestamps timestamps;
    private final @Nullable Landing landing;
    private final LoadLog log;

    /** One row: the load's in the log, and its age. */
    private final Table undone;

    public Undo(LoadContext context, String name) throws SQLException {
        this.object = context.object(name);
        this.steps = new ScriptBuilder(context, object.conventions().clock());
        this.psa = steps.binder.psa(object);
        this.timestamps = InscriptionTimestamp.timestamps(steps.scalars, psa);
        this.landing = object.landing() == null ? null : steps.binder.landing(object);
        steps.lock(object, List.of(psa.table()));
        this.log = steps.requireLog();
        log.schema.requireRights(log.schema.log().name(), List.of("UPDATE"));
        List<Use> uses = new ArrayList<>(List.of(new Use(psa.table(), Access.DELETE)));
        filledLanding().ifPresent(filled -> uses.add(new Use(filled.table(), Access.DELETE)));
        steps.require(uses);
        this.undone = stageNewestLoad();
    }

    public Script plan() throws SQLException {
        LandingJournal landed =
                landing == null ? null : LandingJournal.open(steps, landing).orElseThrow();
        List<Journal> journals = Journal.all(steps, log, psa);
        refuseUnless(journals, landed);
        refuseRowsOnTop(landed);
        deleteInscribed(psa.table(), psa.inscribed(), true);
        if (landed != null) {
            deleteLanded(landed);
            filledLanding().ifPresent(filled -> restore(filled, landed));
            clear(landed.journal, LandingJournal.STORED_BY);
            clear(landed.journal, LandingJournal.DELETED_BY);
        }
        for (Journal journal : journals) {
            Load adding = load();
            steps.write.delete(
                    journal.table(),
                    adding.ifIn(journal, Journal.ADDED_BY),
                    Map.of(Journal.ADDED_BY, adding.get(LOAD_ID)));
            clear(journal, Journal.REMOVED_BY);
        }
        Load load = load();
        List<Column> key = log.log.table().primaryKey();
        steps.write.update(
                log.log.table(),
                load.rel(),
                ScriptBuilder.zip(
                        key, key.stream().map(column -> load.get(column.name())).toList()),
                Map.of(log.log.column(LogTable.STATUS), string(LogTable.UNDONE)));
        Load noted = load();
        log.set(
                LogTable.DETAIL,
                noted.rel(),
                steps.scalars.strings().concat(List.of(string("undid load "), noted.id()), 0));
        return steps.build(object.name());
    }

    /** The landing table, if loads write to it. */
    private Optional<Landing> filledLanding() {
        return Optional.ofNullable(landing)
                .filter(table -> object.hasLocalInput() && !CrossDatabaseLanding.isApart(steps.dialect, table));
    }

    private Table stageNewestLoad() {
        LoadLog.Loads loads = log.loads();
        List<Column> columns = Stream.of(
                        LOAD_ID,
                        LogTable.TABLE_NAME,
                        LogTable.OBJECT,
                        LogTable.PROCEDURE,
                        INSCRIBED,
                        INSCRIBED_ROWS,
                        NEWEST)
                .map(log.log::column)
                .toList();
        Rel newest = loads.row()
                .rel()
                .where(eq(loads.row().get(log.log.column(LogTable.STATUS)), string(LogTable.DONE)))
                .first(List.of(Order.by(loads.age(), false)))
                .select(Rel.concat(loads.row().get(columns), List.of(loads.age())));
        return steps.stage("undone", newest, Rel.concat(columns, List.of(AGE)));
    }

    /** A fresh scan of the load's row. */
    private final class Load {
        private final TableScan row = steps.read(undone, "undone");

        Rel rel() {
            return row.rel();
        }

        Field get(String column) {
            return row.get(undone.column(column).orElseThrow());
        }

        Expr id() {
            return steps.scalars.strings().text(get(LOAD_ID), LogTable.ID);
        }

        /** Its row, if the journal has its id in that column. */
        Rel ifIn(Journal journal, Column column) {
            TableScan entry = journal.read();
            return rel().whereExists(entry.rel(), eq(entry.get(column), get(LOAD_ID)));
        }

        /** Whether the load wrote rows of this timestamp. One that wrote none may share it with the load before. */
        Expr inscribed(Column column, Expr value) {
            return and(eq(timestamps.read(psa, column, value), get(INSCRIBED)), lt(number(0), get(INSCRIBED_ROWS)));
        }
    }

    private Load load() {
        return new Load();
    }

    private void refuseUnless(List<Journal> journals, @Nullable LandingJournal landed) {
        steps.refuse.any(
                ErrorCode.CANNOT_UNDO,
                steps.oneRow().whereNotExists(load().rel()),
                log.schema.log() + " has no load of " + psa.table().name()
                        + " that is done and not undone, so there is nothing to take back.");
        Load other = load();
        steps.refuse.any(
                ErrorCode.CANNOT_UNDO,
                other.rel()
                        .where(ne(
                                sql("LOWER(", other.get(LogTable.OBJECT), ")"),
                                sql("LOWER(", string(object.name()), ")"))),
                "the newest load of " + psa.table().name() + " is that of the object '",
                other.get(LogTable.OBJECT),
                "'. Undo that one, or if the object was renamed, give it its new name in " + log.schema.log() + ".");
        if (!journals.isEmpty()) {
            Load old = load();
            steps.refuse.any(
                    ErrorCode.CANNOT_UNDO,
                    old.rel().where(lt(number(Journal.UNDO_DEPTH), old.get(AGE.name()))),
                    "load ",
                    old.id(),
                    " is not among the last " + Journal.UNDO_DEPTH + " of "
                            + psa.table().name()
                            + ", and what it replaced is no longer kept. Load a corrected extract instead.");
        }
        for (Journal journal : journals) {
            String name = journal.table().name().name();
            if (name.startsWith(Journal.Kind.LANDED.prefix())
                    && (landed == null
                            || !name.equals(landed.journal.table().name().name()))) {
                steps.refuse.any(
                        ErrorCode.CANNOT_UNDO,
                        by(journal.read(), Journal.ADDED_BY),
                        "the newest load of " + psa.table().name()
                                + " went through a landing table that the object no longer names. Put that back in `landing:`.");
            }
        }
    }

    /** Another loader's rows were compared with the load's, and would no longer be right without them. */
    private void refuseRowsOnTop(@Nullable LandingJournal landed) {
        Load load = load();
        TableScan row = steps.read(psa.table(), "psa");
        Field inscribed = row.get(psa.inscribed());
        Rel others = row.rel();
        if (landed != null) {
            TableScan taken = landed.journal.read();
            others = others.whereNotExists(by(taken, LandingJournal.STORED_BY), isStored(landed, taken, row));
        }
        Expr later =
                or(isNull(load.get(NEWEST)), lt(load.get(NEWEST), timestamps.read(psa, psa.inscribed(), inscribed)));
        Field onTop = Field.of("on_top", flag(later));
        Field count = Field.of("found", number(1));
        Field own = Field.of(
                "own", when(eq(load.get(LogTable.PROCEDURE), string("LOAD")), load.get(INSCRIBED_ROWS), number(0)));
        Rel found = others.join(load.rel())
                .where(or(later, load.inscribed(psa.inscribed(), inscribed)))
                .count(List.of(onTop, own), count)
                .as("found");
        steps.refuse.any(
                ErrorCode.CANNOT_UNDO,
                found.where(or(eq(onTop, number(1)), lt(own, count))),
                "another loader has written to " + psa.table().name()
                        + " since its newest load. Remove those rows first, or load a corrected extract instead.");
    }

    private void deleteInscribed(Table table, Column column, boolean counted) {
        Load load = load();
        TableScan row = steps.read(table, "inscribed");
        Rel rows = row.rel().join(load.rel(), load.inscribed(column, row.get(column)));
        if (counted) {
            steps.count(rows, number(Changeset.DELETED));
        }
        steps.write.delete(table, rows.groupBy(List.of(row.get(column))), Map.of(column, row.get(column)));
    }

    private void deleteLanded(LandingJournal landed) {
        TableScan row = steps.read(psa.table(), "psa");
        TableScan taken = landed.journal.read();
        Rel rows = row.rel().whereExists(by(taken, LandingJournal.STORED_BY), isStored(landed, taken, row));
        steps.count(rows, number(Changeset.DELETED));
        steps.write.delete(
                psa.table(),
                rows,
                ScriptBuilder.zip(landed.place(), row.get(landed.place())),
                psa.key().size() + 1);
    }

    private static Expr isStored(LandingJournal landed, TableScan taken, TableScan row) {
        return landed.isAt(
                own -> taken.get(requireNonNull(landed.columns.get(own))),
                (stored, conversion) -> conversion.ofStored(row.get(stored)));
    }

    /** Replaces the load's own landing rows by those that it deleted. */
    private void restore(Landing filled, LandingJournal landed) {
        deleteInscribed(filled.table(), requireNonNull(filled.columns().get(psa.inscribed())), false);
        TableScan row = landed.journal.read();
        Map<Column, Expr> values = new LinkedHashMap<>();
        landed.columns.forEach((own, kept) -> {
            if (own.filling() != Column.Filling.COMPUTED) {
                values.put(own, row.get(kept));
            }
        });
        steps.write.insert(filled.table(), by(row, LandingJournal.DELETED_BY), values, null);
    }

    private void clear(Journal journal, Column column) {
        Load load = load();
        steps.write.update(
                journal.table(),
                load.ifIn(journal, column),
                Map.of(column, load.get(LOAD_ID)),
                Map.of(column, cast(Exprs.NULL, LogTable.ID.declaration())));
    }

    /** The journal's rows that have the load's id in this column. */
    private Rel by(TableScan row, Column column) {
        Load load = load();
        return row.rel().whereExists(load.rel(), usually(eq(row.get(column), load.get(LOAD_ID))));
    }
}
