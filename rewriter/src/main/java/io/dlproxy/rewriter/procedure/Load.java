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
import io.dlproxy.rewriter.load.StagedChanges.Destination;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.rewriter.step.Script;
import io.dlproxy.rewriter.step.Step;
import java.sql.SQLException;

/** Source to PSA, by way of the landing table if there is one. */
final class Load implements ProcedureDefinition {
    @Override
    public Signature signature() {
        return new Signature("LOAD", "Loads what the source changes into the PSA", FORCE, AT, AUDIT_TRAIL_ID);
    }

    @Override
    public boolean appliesTo(DataObject object) {
        return object.psa() != null
                && (object.hasLocalInput() || (object.source() == null && object.landing() != null));
    }

    @Override
    public Script plan(LoadContext context, String name) throws SQLException {

        if (isOnlyLanded(context.object(name))) {
            return new LoadPsa().plan(context, name);
        }
        PsaLoad load = new PsaLoad(context.evolving(name, Evolution::addStaging), name);
        if (load.object.landing() == null) {
            load.begin(load.input());
            straightToPsa(load);
        } else if (CrossDatabaseLanding.isApart(context.dialect(), load.landing())) {
            load.begin(load.input(), new Use(load.landing().table(), Access.READ));
            load.append(load.landing());
            straightToPsa(load);
        } else {
            throughLanding(load, load.landing());
        }
        return load.script();
    }

    private static boolean isOnlyLanded(DataObject object) {
        return object.landing() != null && object.source() == null && object.changes() == null;
    }

    private static void straightToPsa(PsaLoad load) throws SQLException {
        load.receive(Destination.of(load.psa), () -> {}).count();
    }

    /** Rows that are still waiting in the landing table reach the PSA before they are replaced. */
    private static void throughLanding(PsaLoad load, Landing landing) throws SQLException {
        load.begin(load.input(), new Use(landing.table(), Access.DELETE));
        Step.BeginDelete waiting = load.steps.write.beginDelete(landing.table());
        load.take(landing, waiting.copy(), true);
        load.receive(Destination.of(landing), () -> load.replace(waiting));
        load.appendLanded(landing);
    }
}
