package io.dlproxy.rewriter.procedure;

import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.load.LoadParameters.FORCE;
import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.Source;
import io.dlproxy.catalog.bound.WarehouseTable;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Preconditions.Access;
import io.dlproxy.rewriter.load.AbsentKeys;
import io.dlproxy.rewriter.load.LoadContext;
import io.dlproxy.rewriter.load.ScriptBuilder;
import io.dlproxy.rewriter.plan.Changeset;
import io.dlproxy.rewriter.plan.DeletedKeys;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.rewriter.step.Script;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Soft deletes: sets the flag of the rows whose key left the source, and clears that of those which came back. */
final class MarkDeleted implements ProcedureDefinition {
    @Override
    public Signature signature() {
        return new Signature("MARK_DELETED", "Flags the warehouse rows whose key left the source", FORCE);
    }

    @Override
    public boolean appliesTo(DataObject object) {
        return object.warehouse().stream().anyMatch(table -> table.deletedFlag() != null);
    }

    @Override
    public boolean isExportableFor(DataObject object) {
        return appliesTo(object) && !(object.source() instanceof Source.Remote);
    }

    @Override
    public Script plan(LoadContext context, String name) throws SQLException {

        AbsentKeys absent = new AbsentKeys(context, name);
        ScriptBuilder steps = absent.steps;
        List<WarehouseTable> tables =
                absent.tables(table -> table.deletedFlag() != null, "deleted flag", "deletedFlag: is_deleted");
        absent.begin(
                tables,
                tables.stream()
                        .map(table -> AbsentKeys.keysOf(table, Access.UPDATE))
                        .toList());
        List<Runnable> writes = new ArrayList<>();
        for (WarehouseTable warehouse : tables) {
            // A row that is flagged later may be missing from the absent keys only because it came after them.
            DeletedKeys before = new DeletedKeys(steps.planner, warehouse);
            Table flagged = steps.stage(
                    "flagged", before.distinct(before.candidates().where(before.isFlagged())), warehouse.key());
            Table gone = absent.stageChecked(warehouse);
            writes.add(() -> {
                setFlag(steps, warehouse, steps.read(gone, "gone").rel(), true);
                Rel keys = steps.read(flagged, "flagged").rel();
                Rel stillGone = steps.read(gone, "gone").rel();
                setFlag(steps, warehouse, keys.whereNotExists(stillGone, eq(stillGone.fields(), keys.fields())), false);
            });
        }
        writes.forEach(Runnable::run);
        return steps.build(absent.object.name());
    }

    private static void setFlag(ScriptBuilder steps, WarehouseTable warehouse, Rel keys, boolean deleted) {
        DeletedKeys rows = new DeletedKeys(steps.planner, warehouse);
        Rel wrong = AbsentKeys.among(rows, keys).where(deleted ? not(rows.isFlagged()) : rows.isFlagged());
        steps.count(wrong, number(deleted ? Changeset.DELETED : Changeset.CHANGED));
        Column flag = requireNonNull(warehouse.deletedFlag());
        steps.write.update(
                warehouse.table(),
                rows.distinct(wrong),
                ScriptBuilder.zip(warehouse.key(), rows.key),
                Map.of(flag, DeletedKeys.flagValue(flag, deleted)));
    }
}
