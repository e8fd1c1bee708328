package io.dlproxy.rewriter.procedure;

import static io.dlproxy.rewriter.load.LoadParameters.FORCE;
import static io.dlproxy.rewriter.load.LoadParameters.KEY;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.load.Erasure;
import io.dlproxy.rewriter.load.LoadContext;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.rewriter.step.Script;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** Removes every trace of one key. */
final class Erase implements ProcedureDefinition {
    @Override
    public Signature signature() {
        return new Signature("ERASE", "Removes every row of one key, which is given part by part", KEY, FORCE);
    }

    @Override
    public List<Column> key(Binder binder, String name) throws SQLException {
        return Erasure.key(binder, binder.catalog().objects().get(name));
    }

    /** An object that is only read may lie in tables that are not ours to change. */
    @Override
    public boolean appliesTo(DataObject object) {
        return Stream.of(new UndoLoad(), new MarkDeleted(), new ArchiveDeleted())
                .anyMatch(writer -> writer.appliesTo(object));
    }

    @Override
    public boolean isRoutineFor(DataObject object) {
        return false;
    }

    @Override
    public Script plan(LoadContext context, String name) throws SQLException {
        return new Erasure(context, name).plan();
    }
}
