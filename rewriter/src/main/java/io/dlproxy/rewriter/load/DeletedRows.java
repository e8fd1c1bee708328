package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.WarehouseTable;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Reading;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.load.Step.CompareKeys;
import io.dlproxy.rewriter.pattern.Changeset;
import io.dlproxy.rewriter.pattern.DeletedKeys;
import io.dlproxy.rewriter.value.Conversion;
import io.dlproxy.rewriter.value.Value;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** {@code MARK_DELETED}, {@code ARCHIVE_DELETED}, and {@code DELETED_KEYS} across servers. */
record DeletedRows(Steps steps, Binder binder, DataObject object, Options options) {
    /** The kinds of key whose text means the same on every engine. */
    private static final Set<Kind> PORTABLE =
            EnumSet.of(Kind.INTEGER, Kind.DECIMAL, Kind.TEXT, Kind.UUID, Kind.DATE, Kind.BINARY);

    void mark() throws SQLException {
        Map<WarehouseTable, Table> gone =
                check(table -> table.deletedFlag() != null, "deleted flag", "deletedFlag: is_deleted");
        gone.forEach((warehouse, keys) -> {
            flag(warehouse, keys, true);
            flag(warehouse, keys, false);
        });
    }

    private void flag(WarehouseTable warehouse, Table gone, boolean deleted) {
        DeletedKeys rows = new DeletedKeys(steps.planner, warehouse);
        Reading keys = steps.read(gone, "gone");
        Rel wrong = deleted
                ? among(rows, gone).where(not(rows.isFlagged()))
                : rows.candidates()
                        .where(rows.isFlagged())
                        .whereNotExists(keys.rel(), eq(keys.get(gone.columns()), rows.key));
        steps.count(wrong.select(List.of(Field.of("kind", number(deleted ? Changeset.DELETED : Changeset.CHANGED)))));
        Column flag = requireNonNull(warehouse.deletedFlag());
        steps.write.update(
                warehouse.table(),
                rows.distinct(wrong),
                Steps.zip(warehouse.key(), rows.key),
                Map.of(flag, DeletedKeys.flagValue(flag, deleted)));
    }

    void archive() throws SQLException {
        Map<WarehouseTable, Table> gone =
                check(table -> table.declared().archive() != null, "archive table", "archive: del." + object.name());
        List<Runnable> moves = new ArrayList<>();
        for (Map.Entry<WarehouseTable, Table> entry : gone.entrySet()) {
            WarehouseTable warehouse = entry.getKey();
            Table archive = binder.table(
                    object::refuse, requireNonNull(warehouse.declared().archive()), "archive");
            List<Conversion> columns = warehouse.table().columns().stream()
                    .map(column -> new Conversion(
                            steps.scalars,
                            column,
                            archive.column(column.name())
                                    .orElseThrow(() -> object.refuse(archive.name() + " lacks the column "
                                            + column.name() + ", whose values would be lost. Add it."))))
                    .filter(conversion -> conversion.stored().filling() != Column.Filling.COMPUTED)
                    .toList();
            DeletedKeys rows = new DeletedKeys(steps.planner, warehouse);
            new Misfits(steps).refuse(among(rows, entry.getValue()), archive, columns, rows.row::get, true);
            steps.count(among(rows, entry.getValue()).select(List.of(Field.of("kind", number(Changeset.DELETED)))));
            Reading keys = steps.read(entry.getValue(), "gone");
            moves.add(() -> steps.write.move(
                    warehouse.table(),
                    archive,
                    columns,
                    keys.rel(),
                    Steps.zip(warehouse.key(), keys.rel().fields())));
        }
        moves.forEach(Runnable::run);
    }

    Rel view() throws SQLException {
        WarehouseTable first = binder.warehouse(object).get(0);
        DeletedKeys rows = new DeletedKeys(steps.planner, first);
        return rows.view(among(rows, gone(first)));
    }

    /** The absent keys of each table that the procedure applies to, all checked before any is written. */
    private Map<WarehouseTable, Table> check(Predicate<WarehouseTable> applies, String part, String line)
            throws SQLException {
        List<WarehouseTable> tables =
                binder.warehouse(object).stream().filter(applies).toList();
        if (tables.isEmpty()) {
            throw object.lacks(part + ", under `warehouse:`", line);
        }
        steps.lock(tables.stream().map(WarehouseTable::table).toList());
        Map<WarehouseTable, Table> gone = new LinkedHashMap<>();
        for (WarehouseTable warehouse : tables) {
            Table keys = gone(warehouse);
            DeletedKeys rows = new DeletedKeys(steps.planner, warehouse);
            steps.refuse.massDelete(
                    object, options, warehouse.table(), rows.view(among(rows, keys)), rows.view(rows.candidates()));
            gone.put(warehouse, keys);
        }
        return gone;
    }

    private Rel among(DeletedKeys rows, Table gone) {
        Reading keys = steps.read(gone, "gone");
        return rows.row.rel().whereExists(keys.rel(), eq(keys.get(gone.columns()), rows.key));
    }

    /** A temporary table of the keys, flagged or not, that the source does not have. */
    private Table gone(WarehouseTable warehouse) throws SQLException {
        DeletedKeys rows = new DeletedKeys(steps.planner, warehouse);
        if (object.source() != null && object.source().connection() != null) {
            return goneFromOtherServer(warehouse, rows);
        }
        Table source = binder.source(object);
        List<Column> sourceKey = Binder.sourceKey(object, warehouse.keyNames(), source);
        steps.planner
                .guards
                .nullKey(source, rows.pairs(sourceKey))
                .ifPresent(broken -> steps.refuse.any(broken, source.name() + " has a NULL key."));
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

        Reading ours = steps.read(unmatched, "ours");
        Reading theirs = steps.read(unmatched, "theirs");
        List<Value> key = steps.planner.held(rows.pairs(columns), ours);
        Rel absent = ours.rel()
                .where(eq(ours.get(side), number(CompareKeys.WAREHOUSE)))
                .select(Value.fields(key))
                .as("absent")
                .whereNotExists(
                        theirs.rel().where(eq(theirs.get(side), number(CompareKeys.SOURCE))),
                        eq(steps.planner.sourceKey(rows.pairs(columns), theirs), Value.fields(key)));
        return steps.stage(
                "gone",
                absent,
                key.stream()
                        .map(value -> Steps.column(
                                value.field().name(), value.conversion().held()))
                        .toList());
    }
}
