package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.number;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.dialect.OwnTables;
import io.dlproxy.rewriter.plan.JournalTable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * A table of dlproxy's own for one PSA and one of its inputs. Each row says which load added it and which removed it, so that
 * a load can be taken back. Its columns for the key are named as the PSA's, so that a key can be erased.
 */
public final class Journal {
    /** What so many of the newest loads have removed is kept, and those can be undone. */
    public static final int UNDO_DEPTH = 10;

    static final Column ADDED_BY = ScriptBuilder.column("dlproxy_added_by", LogTable.ID);
    static final Column REMOVED_BY = JournalTable.REMOVED_BY;

    /** With the load that added a row, these two identify it. */
    private static final Column BATCH = ScriptBuilder.intColumn("dlproxy_batch");

    private static final Column NUMBER = ScriptBuilder.column("dlproxy_number", LogTable.ID);
    private static final List<Column> IDENTITY = List.of(ADDED_BY, BATCH, NUMBER);

    private final ScriptBuilder steps;
    private final LoadLog log;
    private final Table table;
    private int batches;

    public enum Kind {
        /** The landing rows that loads have dealt with. */
        LANDED,
        /** How far each of a feed's keys has come. */
        FEED;

        String prefix() {
            return this == FEED ? JournalTable.FEED_PREFIX : "landed_";
        }

        /** The table that the object declares as this kind of input. */
        Optional<TableName> input(DataObject object) {
            return this == LANDED
                    ? Optional.ofNullable(object.landing())
                    : Optional.ofNullable(object.changes()).map(DataObject.Changes::table);
        }

        String tableName(Psa psa) {
            return JournalTable.name(prefix(), psa, input(psa.object()).orElseThrow());
        }
    }

    private Journal(ScriptBuilder steps, LoadLog log, String name, List<Column> columns) {
        this.steps = steps;
        this.log = log;
        this.table = new Table(log.schema.name(name), Rel.concat(columns, IDENTITY, List.of(REMOVED_BY)), List.of());
    }

    /** The journal with these columns, which must all allow NULL. Empty if the load has no log. */
    public static Optional<Journal> open(ScriptBuilder steps, Kind kind, Psa psa, List<Column> columns)
            throws SQLException {
        if (steps.log().isEmpty()) {
            return Optional.empty();
        }
        Journal journal = new Journal(steps, steps.log().get(), kind.tableName(psa), columns);
        journal.log.schema.require(journal.table);
        return Optional.of(journal);
    }

    /** All of the PSA's journals, also those of inputs that the catalog no longer names, with only their keys' columns. */
    static List<Journal> all(ScriptBuilder steps, LoadLog log, Psa psa) throws SQLException {
        List<Journal> all = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            Set<String> names = new TreeSet<>(log.schema.startingWith(kind.prefix()));
            // A stored procedure's text must not depend on whether its export has created the table yet.
            Optional<String> exported =
                    kind.input(psa.object()).filter(input -> steps.stored).map(input -> kind.tableName(psa));
            exported.ifPresent(names::add);
            for (String name : names) {
                log.schema.requireRights(name, OwnTables.RIGHTS);
                Table found = exported.equals(Optional.of(name))
                        ? null
                        : log.schema.definition(name).orElse(null);
                List<Column> key = found != null
                        ? psa.key().stream()
                                .flatMap(part -> found.column(part.name()).stream())
                                .toList()
                        : kind == Kind.LANDED ? LandingJournal.key(steps.binder.landing(psa.object())) : psa.key();
                all.add(new Journal(steps, log, name, key));
            }
        }
        return all;
    }

    public Table table() {
        return table;
    }

    /** A fresh scan of all rows, the removed ones too. */
    TableScan read() {
        return steps.read(table, "journal");
    }

    /** A fresh scan of the rows that no load has removed. */
    public TableScan current() {
        return JournalTable.current(read());
    }

    /** Adds a row for each of {@code rows}. */
    public void add(Rel rows, Map<Column, Expr> values) {
        add(rows, id -> values);
    }

    /** The same, with values that may read this load's id. */
    void add(Rel rows, Function<Expr, Map<Column, Expr>> values) {
        LoadLog.Id id = log.id();
        Map<Column, Expr> all = new LinkedHashMap<>(values.apply(id.value()));
        all.put(ADDED_BY, id.value());
        all.put(BATCH, number(++batches));
        all.put(NUMBER, new Window(List.of(), List.of(Order.by(id.value(), false))).rowNumber());
        steps.write.insert(table, rows.join(id.rel()), all, null);
    }

    /** Removes {@code rows}, which are some of those of {@code scan}, each once. */
    public void remove(TableScan scan, Rel rows) {
        stamp(scan, rows, REMOVED_BY);
    }

    /** Writes this load's id into columns of those rows. They are staged, as a journal has no index to find them by if a planner expects few. */
    void stamp(TableScan scan, Rel rows, Column... columns) {
        TableScan staged = steps.read(steps.stage("stamped", rows.select(scan.get(IDENTITY)), IDENTITY), "stamped");
        LoadLog.Id id = log.id();
        steps.write.update(
                table,
                staged.rel().join(id.rel()),
                ScriptBuilder.zip(IDENTITY, staged.get(IDENTITY)),
                ScriptBuilder.zip(List.of(columns), Collections.nCopies(columns.length, id.value())));
    }

    /** Deletes the rows that only an undo beyond the depth would need. The present load is not in the log yet. */
    void prune() {
        LoadLog.Loads loads = log.loads();
        Field oldest = loads.row().get(log.log.column(LogTable.LOAD_ID));
        TableScan row = read();
        Rel expired = row.rel()
                .whereExists(
                        loads.row().rel().where(eq(loads.age(), number(UNDO_DEPTH - 1))),
                        lt(row.get(REMOVED_BY), oldest));
        steps.write.delete(
                table, expired.groupBy(List.of(row.get(REMOVED_BY))), Map.of(REMOVED_BY, row.get(REMOVED_BY)));
    }
}
