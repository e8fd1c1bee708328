package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.Source;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.WarehouseTable;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.dialect.Preconditions.Access;
import io.dlproxy.rewriter.dialect.Preconditions.Use;
import io.dlproxy.rewriter.dialect.Preconditions.Watch;
import io.dlproxy.rewriter.load.Step.CompareKeys;
import io.dlproxy.rewriter.load.Writes.Taken;
import io.dlproxy.rewriter.plan.Changeset;
import io.dlproxy.rewriter.plan.DeletedKeys;
import io.dlproxy.rewriter.value.Conversion;
import io.dlproxy.rewriter.value.Value;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** {@code MARK_DELETED}, {@code ARCHIVE_DELETED}, and {@code DELETED_KEYS} across servers. */
record DeletedRows(Steps steps, Binder binder, DataObject object, Options options) {
    /** The kinds of key whose text means the same on every engine. */
    private static final Set<Kind> PORTABLE =
            EnumSet.of(Kind.INTEGER, Kind.DECIMAL, Kind.TEXT, Kind.UUID, Kind.DATE, Kind.BINARY);

    void mark() throws SQLException {
        List<WarehouseTable> tables =
                tables(table -> table.deletedFlag() != null, "deleted flag", "deletedFlag: is_deleted");
        begin(tables, tables.stream().map(table -> keysOf(table, Access.UPDATE)).toList());
        List<Runnable> writes = new ArrayList<>();
        for (WarehouseTable warehouse : tables) {
            // A row that is flagged later may be missing from the absent keys only because it came after them.
            DeletedKeys before = new DeletedKeys(steps.planner, warehouse);
            Table flagged = steps.stage(
                    "flagged", before.distinct(before.candidates().where(before.isFlagged())), warehouse.key());
            Table gone = checkedGone(warehouse);
            writes.add(() -> {
                flag(warehouse, steps.read(gone, "gone").rel(), true);
                Rel keys = steps.read(flagged, "flagged").rel();
                Rel absent = steps.read(gone, "gone").rel();
                flag(warehouse, keys.whereNotExists(absent, eq(absent.fields(), keys.fields())), false);
            });
        }
        writes.forEach(Runnable::run);
    }

    private void flag(WarehouseTable warehouse, Rel keys, boolean deleted) {
        DeletedKeys rows = new DeletedKeys(steps.planner, warehouse);
        Rel wrong = among(rows, keys).where(deleted ? not(rows.isFlagged()) : rows.isFlagged());
        steps.count(wrong.select(List.of(Field.of("kind", number(deleted ? Changeset.DELETED : Changeset.CHANGED)))));
        Column flag = requireNonNull(warehouse.deletedFlag());
        steps.write.update(
                warehouse.table(),
                rows.distinct(wrong),
                Steps.zip(warehouse.key(), rows.key),
                Map.of(flag, DeletedKeys.flagValue(flag, deleted)));
    }

    void archive() throws SQLException {
        List<WarehouseTable> tables =
                tables(table -> table.declared().archive() != null, "archive table", "archive: del." + object.name());
        List<Use> uses = new ArrayList<>();
        for (WarehouseTable warehouse : tables) {
            uses.add(new Use(warehouse.table(), Access.MOVE));
            uses.add(new Use(archiveOf(warehouse), Access.NONE));
        }
        begin(tables, uses);
        Map<WarehouseTable, Table> gone = new LinkedHashMap<>();
        for (WarehouseTable warehouse : tables) {
            gone.put(warehouse, checkedGone(warehouse));
        }
        List<Move> moves = new ArrayList<>();
        for (Map.Entry<WarehouseTable, Table> keys : gone.entrySet()) {
            moves.add(take(keys.getKey(), keys.getValue()));
        }
        for (Move move : moves) {
            new Arrivals(steps, move.archive)
                    .expect(move.rows, () -> steps.write.insert(move.archive, move.rows, move.values, null));
        }
        moves.forEach(move -> move.taken.erase().run());
    }

    /** Rows that were taken and checked, with their value for each column of the archive. */
    private record Move(Taken taken, Table archive, Rel rows, Map<Column, Expr> values) {}

    private Move take(WarehouseTable warehouse, Table gone) throws SQLException {
        Table archive = archiveOf(warehouse);
        List<Conversion> columns = warehouse.table().columns().stream()
                .map(column -> steps.planner.conversion(new Extract.Pair(
                        column,
                        archive.column(column.name())
                                .orElseThrow(() -> object.refuse(archive.name() + " lacks the column " + column.name()
                                        + ", whose values would be lost. Add it.")))))
                .filter(conversion -> conversion.stored().filling() != Column.Filling.COMPUTED)
                .toList();
        Rel keys = stillAbsent(warehouse, steps.read(gone, "gone").rel());
        Optional<Watch> triggers = steps.preconditions.triggeredDeletes(warehouse.table());
        triggers.ifPresent(watch -> steps.add(new Step.Prepare(watch.start())));
        Taken taken = steps.write.take(warehouse.table(), keys, Steps.zip(warehouse.key(), keys.fields()));
        triggers.ifPresent(watch -> steps.add(new Step.Check(watch.check())));
        TableScan row = steps.planner.readInput(taken.copy(), "taken", warehouse.key());
        new Misfits(steps)
                .refuse(
                        row.rel(),
                        archive,
                        columns,
                        row::get,
                        true,
                        steps.planner.checks.ofRow(warehouse.key(), row::get));
        steps.count(row.rel().select(List.of(Field.of("kind", number(Changeset.DELETED)))));
        Map<Column, Expr> values = new LinkedHashMap<>();
        columns.forEach(conversion -> values.put(conversion.stored(), conversion.store(row.get(conversion.source()))));
        return new Move(taken, archive, row.rel(), values);
    }

    /** A key may have come back since, and another loader may have written its row. */
    private Rel stillAbsent(WarehouseTable warehouse, Rel keys) throws SQLException {
        if (isSourceRemote() || steps.commands.readsOneSnapshot()) {
            return keys;
        }
        Table source = binder.source(object);
        List<Extract.Pair> pairs =
                new DeletedKeys(steps.planner, warehouse).pairs(Binder.sourceKey(object, warehouse.keyNames(), source));
        TableScan present = steps.planner.readInput(source, "src");
        return keys.whereNotExists(present.rel(), eq(steps.planner.sourceKey(pairs, present), keys.fields()));
    }

    private Table archiveOf(WarehouseTable warehouse) throws SQLException {
        return binder.table(object::refuse, requireNonNull(warehouse.declared().archive()), "archive");
    }

    /** The query for {@code DELETED_KEYS}. */
    String view() throws SQLException {
        WarehouseTable first = binder.warehouse(object).get(0);
        steps.require(List.of(keysOf(first, Access.READ)));
        DeletedKeys rows = new DeletedKeys(steps.planner, first);
        Rel keys = rows.view(among(rows, steps.read(gone(first), "gone").rel()));
        return steps.keep(
                keys,
                IntStream.range(0, first.key().size())
                        .mapToObj(i -> Steps.column(
                                keys.fields().get(i).name(), first.key().get(i).type()))
                        .toList());
    }

    private static Use keysOf(WarehouseTable warehouse, Access access) {
        return new Use(warehouse.table(), access, warehouse.key());
    }

    /** The warehouse tables that the procedure applies to, at least one. */
    private List<WarehouseTable> tables(Predicate<WarehouseTable> applies, String part, String line)
            throws SQLException {
        List<WarehouseTable> tables =
                binder.warehouse(object).stream().filter(applies).toList();
        if (tables.isEmpty()) {
            throw object.lacks(part + ", under `warehouse:`", line);
        }
        return tables;
    }

    private boolean isSourceRemote() {
        return object.source() instanceof Source.Remote;
    }

    private void begin(List<WarehouseTable> tables, List<Use> uses) throws SQLException {
        steps.lock(tables.stream().map(WarehouseTable::table).toList());
        List<Use> all = new ArrayList<>(uses);
        if (!isSourceRemote()) {
            Table source = binder.source(object);
            all.add(new Use(
                    source, Access.READ, Binder.sourceKey(object, tables.get(0).keyNames(), source)));
        }
        steps.require(all);
    }

    private Table checkedGone(WarehouseTable warehouse) throws SQLException {
        Table gone = gone(warehouse);
        DeletedKeys rows = new DeletedKeys(steps.planner, warehouse);
        Rel deleted = rows.view(among(rows, steps.read(gone, "gone").rel()));
        steps.refuse.massDelete(object, options, warehouse.table(), deleted, rows.view(rows.candidates()));
        return gone;
    }

    private static Rel among(DeletedKeys rows, Rel keys) {
        return rows.row.rel().whereExists(keys, eq(keys.fields(), rows.key));
    }

    /** A temporary table of the keys, flagged or not, that the source does not have. */
    private Table gone(WarehouseTable warehouse) throws SQLException {
        DeletedKeys rows = new DeletedKeys(steps.planner, warehouse);
        if (isSourceRemote()) {
            return goneFromOtherServer(warehouse, rows);
        }
        Table source = binder.source(object);
        List<Column> sourceKey = Binder.sourceKey(object, warehouse.keyNames(), source);
        steps.planner
                .guards
                .nullKey(source, rows.pairs(sourceKey))
                .ifPresent(
                        broken -> steps.refuse.any(ErrorCode.INVALID_KEY, broken, source.name() + " has a NULL key."));
        return steps.stage("gone", rows.distinct(rows.absentFrom(source, sourceKey)), warehouse.key());
    }

    /** Keys that the driver could not match by their spelling are matched here, by the warehouse's own rules. */
    private Table goneFromOtherServer(WarehouseTable warehouse, DeletedKeys rows) {
        List<Column> columns = new ArrayList<>();
        for (Column column : warehouse.key()) {
            if (!PORTABLE.contains(column.type().kind())) {
                throw object.refuse(
                        "a key of type " + column.type().declaration()
                                + " cannot be compared across servers without risk. Copy the keys to this server, and name the copy in `source:`.");
            }
            columns.add(Steps.column(
                    "key_" + columns.size(),
                    column.type().kind() == Kind.BINARY ? steps.commands.bytes(8000) : steps.commands.text(4000)));
        }
        Column side = Steps.intColumn("side");
        Table unmatched = steps.define("unmatched", Rel.concat(List.of(side), columns));
        steps.add(new CompareKeys(
                steps.select(rows.distinct(rows.candidates())),
                warehouse.key(),
                object,
                warehouse.keyNames(),
                steps.name(unmatched)));

        TableScan row = steps.read(unmatched, "unmatched");
        List<Value> key = steps.planner.held(rows.pairs(columns), row);
        Field inSource = Field.of("in_source", Exprs.flag(eq(row.get(side), number(CompareKeys.SOURCE))));
        Rel absent = row.rel()
                .groupBy(Value.fields(key), inSource)
                .as("sides")
                .where(eq(inSource, number(0)))
                .select(Value.fields(key));
        return steps.stage(
                "gone",
                absent,
                key.stream()
                        .map(value -> Steps.column(
                                value.field().name(), value.conversion().commonType()))
                        .toList());
    }
}
