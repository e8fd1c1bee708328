package io.dlproxy.rewriter.procedure;

import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.load.LoadParameters.FORCE;
import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.Source;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.WarehouseTable;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.ddl.Evolution;
import io.dlproxy.rewriter.dialect.Preconditions.Access;
import io.dlproxy.rewriter.dialect.Preconditions.Use;
import io.dlproxy.rewriter.dialect.Preconditions.Watch;
import io.dlproxy.rewriter.load.AbsentKeys;
import io.dlproxy.rewriter.load.InsertVerification;
import io.dlproxy.rewriter.load.LoadContext;
import io.dlproxy.rewriter.load.ScriptBuilder;
import io.dlproxy.rewriter.load.ValueAssertions;
import io.dlproxy.rewriter.plan.Changeset;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.rewriter.step.Script;
import io.dlproxy.rewriter.step.Step;
import io.dlproxy.rewriter.value.Conversion;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Moves the rows whose key left the source into archive tables. All are checked before any is archived. */
final class ArchiveDeleted implements ProcedureDefinition {
    @Override
    public Signature signature() {
        return new Signature(
                "ARCHIVE_DELETED", "Moves the warehouse rows whose key left the source to the archive", FORCE);
    }

    @Override
    public boolean appliesTo(DataObject object) {
        return object.warehouse().stream().anyMatch(table -> table.archive() != null);
    }

    @Override
    public boolean isExportableFor(DataObject object) {
        return appliesTo(object) && !(object.source() instanceof Source.Remote);
    }

    @Override
    public Script plan(LoadContext context, String name) throws SQLException {

        AbsentKeys absent = new AbsentKeys(context.evolving(name, Evolution::addArchives), name);
        ScriptBuilder steps = absent.steps;
        List<WarehouseTable> tables = absent.tables(
                table -> table.declared().archive() != null, "archive table", "archive: del." + absent.object.name());
        List<Use> uses = new ArrayList<>();
        for (WarehouseTable warehouse : tables) {
            uses.add(new Use(warehouse.table(), Access.MOVE));
            uses.add(new Use(archiveOf(absent, warehouse), Access.NONE));
        }
        absent.begin(tables, uses);
        Map<WarehouseTable, Table> gone = new LinkedHashMap<>();
        for (WarehouseTable warehouse : tables) {
            gone.put(warehouse, absent.stageChecked(warehouse));
        }
        List<Move> moves = new ArrayList<>();
        for (Map.Entry<WarehouseTable, Table> keys : gone.entrySet()) {
            moves.add(beginMove(absent, keys.getKey(), keys.getValue()));
        }
        for (Move move : moves) {
            new InsertVerification(steps, move.archive)
                    .expect(move.rows, () -> steps.write.insert(move.archive, move.rows, move.values, null));
        }
        moves.forEach(move -> steps.write.finishDelete(move.delete));
        return steps.build(absent.object.name());
    }

    /** Rows that were copied and checked, with their value for each column of the archive. */
    private record Move(Step.BeginDelete delete, Table archive, Rel rows, Map<Column, Expr> values) {}

    private static Move beginMove(AbsentKeys absent, WarehouseTable warehouse, Table gone) throws SQLException {
        ScriptBuilder steps = absent.steps;
        Table archive = archiveOf(absent, warehouse);
        List<Conversion> columns = warehouse.table().columns().stream()
                .map(
                        column -> steps.planner.conversion(
                                new Extract.Pair(
                                        column,
                                        archive.column(column.name())
                                                .orElseThrow(
                                                        () -> absent.object.refuse(
                                                                archive.name() + " lacks the column " + column.name()
                                                                        + ", whose values would be lost. Add it with `dlproxy ddl --apply`.")))))
                .filter(conversion -> conversion.stored().filling() != Column.Filling.COMPUTED)
                .toList();
        Rel keys = absent.stillAbsent(warehouse, steps.read(gone, "gone").rel());
        Optional<Watch> triggers = steps.preconditions.triggeredDeletes(warehouse.table());
        triggers.ifPresent(watch -> steps.add(new Step.Perform(watch.start())));
        Step.BeginDelete taken =
                steps.write.beginDelete(warehouse.table(), keys, ScriptBuilder.zip(warehouse.key(), keys.fields()));
        triggers.ifPresent(watch -> steps.add(new Step.Precondition(watch.check())));
        TableScan row = steps.planner.readInput(taken.copy(), "taken", warehouse.key());
        new ValueAssertions(steps, /* followsSource= */ true)
                .refuse(
                        row.rel(),
                        archive,
                        columns,
                        row::get,
                        true,
                        steps.planner.checks.ofRow(warehouse.key(), row::get));
        steps.count(row.rel(), number(Changeset.DELETED));
        Map<Column, Expr> values = new LinkedHashMap<>();
        columns.forEach(conversion -> values.put(conversion.stored(), conversion.store(row.get(conversion.source()))));
        return new Move(taken, archive, row.rel(), values);
    }

    private static Table archiveOf(AbsentKeys absent, WarehouseTable warehouse) throws SQLException {
        return absent.steps.binder.table(
                absent.object::refuse, requireNonNull(warehouse.declared().archive()), "archive");
    }
}
