package io.dlproxy.rewriter.procedure;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.rewriter.load.LoadContext;
import io.dlproxy.rewriter.load.Undo;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.rewriter.step.Script;
import java.sql.SQLException;

/** Takes back the newest load that is not undone. */
final class UndoLoad implements ProcedureDefinition {
    @Override
    public Signature signature() {
        return new Signature("UNDO_LOAD", "Takes back the object's newest load that is not undone");
    }

    @Override
    public boolean appliesTo(DataObject object) {
        return new Load().appliesTo(object) || new LoadPsa().appliesTo(object);
    }

    @Override
    public boolean isRoutineFor(DataObject object) {
        return false;
    }

    @Override
    public Script plan(LoadContext context, String name) throws SQLException {
        return new Undo(context, name).plan();
    }
}
