package io.dlproxy.rewriter.procedure;

import static io.dlproxy.rewriter.load.LoadParameters.AT;
import static io.dlproxy.rewriter.load.LoadParameters.AUDIT_TRAIL_ID;
import static io.dlproxy.rewriter.load.LoadParameters.FORCE;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.bound.Landing;
import io.dlproxy.rewriter.ddl.Evolution;
import io.dlproxy.rewriter.dialect.Preconditions.Access;
import io.dlproxy.rewriter.dialect.Preconditions.Use;
import io.dlproxy.rewriter.load.CrossDatabaseLanding;
import io.dlproxy.rewriter.load.LoadContext;
import io.dlproxy.rewriter.load.PsaLoad;
import io.dlproxy.rewriter.load.ScriptBuilder;
import io.dlproxy.rewriter.load.StagedChanges.Destination;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.rewriter.step.Script;
import io.dlproxy.rewriter.step.Step;
import java.sql.SQLException;

/** Source to landing table. */
final class LoadLanding implements ProcedureDefinition {
    @Override
    public Signature signature() {
        return new Signature(
                "LOAD_LANDING",
                "Replaces the landing table's rows with what the source changes",
                FORCE,
                AT,
                AUDIT_TRAIL_ID);
    }

    @Override
    public boolean appliesTo(DataObject object) {
        return object.psa() != null && object.landing() != null && object.hasLocalInput();
    }

    /** {@code LOAD} includes it. */
    @Override
    public boolean isRoutineFor(DataObject object) {
        return false;
    }

    @Override
    public Script plan(LoadContext context, String name) throws SQLException {

        PsaLoad load = new PsaLoad(context.evolving(name, Evolution::addStaging), name);
        ScriptBuilder steps = load.steps;
        Landing landing = load.landing();
        if (CrossDatabaseLanding.isApart(context.dialect(), landing)) {
            throw CrossDatabaseLanding.refusal(landing);
        }
        load.begin(load.input(), new Use(landing.table(), Access.DELETE));
        Step.BeginDelete waiting = steps.write.beginDelete(landing.table());
        load.receive(Destination.of(landing), load.abandon(landing, waiting)).count();
        return load.script();
    }
}
