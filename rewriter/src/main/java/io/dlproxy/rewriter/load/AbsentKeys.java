package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.number;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.Source;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.WarehouseTable;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.dialect.Preconditions.Access;
import io.dlproxy.rewriter.dialect.Preconditions.Use;
import io.dlproxy.rewriter.dialect.Transactions.ReadConsistency;
import io.dlproxy.rewriter.plan.DeletedKeys;
import io.dlproxy.rewriter.step.Step;
import io.dlproxy.rewriter.value.Value;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The steps that find the keys of an object's warehouse tables which its source no longer has. */
public final class AbsentKeys {
    /** The kinds of key whose text means the same on every engine. */
    private static final Set<Kind> PORTABLE =
            EnumSet.of(Kind.INTEGER, Kind.DECIMAL, Kind.TEXT, Kind.UUID, Kind.DATE, Kind.BINARY);

    public final ScriptBuilder steps;
    public final DataObject object;
    private final Binder binder;

    public AbsentKeys(LoadContext context, String name) throws SQLException {
        this.object = context.object(name);
        this.steps = new ScriptBuilder(context, object.conventions().clock());
        this.binder = steps.binder;
    }

    /** A key may have come back since, and another loader may have written its row. */
    public Rel stillAbsent(WarehouseTable warehouse, Rel keys) throws SQLException {
        if (object.source() instanceof Source.Remote || steps.readConsistency() == ReadConsistency.TRANSACTION) {
            return keys;
        }
        Table source = binder.source(object);
        List<Extract.Pair> pairs =
                new DeletedKeys(steps.planner, warehouse).pairs(Binder.sourceKey(object, warehouse.keyNames(), source));
        TableScan present = steps.planner.readInput(source, "src");
        return keys.whereNotExists(present.rel(), eq(steps.planner.sourceKey(pairs, present), keys.fields()));
    }

    public static Use keysOf(WarehouseTable warehouse, Access access) {
        return new Use(warehouse.table(), access, warehouse.key());
    }

    /** The warehouse tables that the procedure applies to, at least one. */
    public List<WarehouseTable> tables(Predicate<WarehouseTable> applies, String part, String line)
            throws SQLException {
        List<WarehouseTable> tables =
                binder.warehouse(object).stream().filter(applies).toList();
        if (tables.isEmpty()) {
            throw object.lacks(part + ", under `warehouse:`", line);
        }
        return tables;
    }

    /** Locks the tables, and checks the preconditions of these uses and of a local source. */
    public void begin(List<WarehouseTable> tables, List<Use> uses) throws SQLException {
        steps.lock(object, tables.stream().map(WarehouseTable::table).toList());
        List<Use> all = new ArrayList<>(uses);
        if (!(object.source() instanceof Source.Remote)) {
            Table source = binder.source(object);
            all.add(new Use(
                    source, Access.READ, Binder.sourceKey(object, tables.get(0).keyNames(), source)));
        }
        steps.require(all);
    }

    /** As {@link #stage}, but a mass delete is refused. */
    public Table stageChecked(WarehouseTable warehouse) throws SQLException {
        Table gone = stage(warehouse);
        DeletedKeys rows = new DeletedKeys(steps.planner, warehouse);
        Rel deleted = rows.view(among(rows, steps.read(gone, "gone").rel()));
        steps.refuse.massDelete(object, warehouse.table(), deleted, rows.view(rows.candidates()));
        return gone;
    }

    /** The rows that have one of these keys. */
    public static Rel among(DeletedKeys rows, Rel keys) {
        return rows.row.rel().whereExists(keys, eq(keys.fields(), rows.key));
    }

    /** A temporary table of the keys, flagged or not, that the source does not have. */
    public Table stage(WarehouseTable warehouse) throws SQLException {
        DeletedKeys rows = new DeletedKeys(steps.planner, warehouse);
        if (object.source() instanceof Source.Remote remote) {
            return stageFromRemote(warehouse, rows, remote);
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

    /** Keys that the runtime could not match by their spelling are matched here, by the warehouse's own rules. */
    private Table stageFromRemote(WarehouseTable warehouse, DeletedKeys rows, Source.Remote remote) {
        List<Column> columns = new ArrayList<>();
        for (Column column : warehouse.key()) {
            if (!PORTABLE.contains(column.type().kind())) {
                throw object.refuse(
                        "a key of type " + column.type().declaration()
                                + " cannot be compared across servers without risk. Copy the keys to this server, and name the copy in `source:`.");
            }
            columns.add(ScriptBuilder.column(
                    "key_" + columns.size(),
                    column.type().kind() == Kind.BINARY
                            ? steps.dialect.ddl().bytes(8000)
                            : steps.dialect.ddl().text(4000)));
        }
        Column side = ScriptBuilder.intColumn("side");
        Table unmatched = steps.createTemporary("unmatched", Rel.concat(List.of(side), columns));
        steps.add(new Step.TransferKeys(rows.distinct(rows.candidates()), warehouse, remote, unmatched));
        TableScan row = steps.read(unmatched, "unmatched");
        List<Value> key = steps.planner.converted(rows.pairs(columns), row);
        Field inSource = Field.of("in_source", Exprs.flag(eq(row.get(side), number(Step.TransferKeys.SOURCE))));
        Rel absent = row.rel()
                .groupBy(Value.fields(key), inSource)
                .as("sides")
                .where(eq(inSource, number(0)))
                .select(Value.fields(key));
        return steps.stage(
                "gone",
                absent,
                key.stream()
                        .map(value -> ScriptBuilder.column(
                                value.field().name(), value.conversion().commonType()))
                        .toList());
    }
}
