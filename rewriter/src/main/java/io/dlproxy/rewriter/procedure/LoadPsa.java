package io.dlproxy.rewriter.procedure;

import static io.dlproxy.rewriter.load.LoadParameters.AUDIT_TRAIL_ID;
import static io.dlproxy.rewriter.load.LoadParameters.FORCE;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.bound.Landing;
import io.dlproxy.rewriter.ddl.Evolution;
import io.dlproxy.rewriter.dialect.Preconditions.Access;
import io.dlproxy.rewriter.dialect.Preconditions.Use;
import io.dlproxy.rewriter.load.LoadContext;
import io.dlproxy.rewriter.load.PsaLoad;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.rewriter.step.Script;
import java.sql.SQLException;

/** Landing table to PSA. */
final class LoadPsa implements ProcedureDefinition {
    @Override
    public Signature signature() {
        return new Signature(
                "LOAD_PSA", "Appends the landing rows that change something to the PSA", FORCE, AUDIT_TRAIL_ID);
    }

    @Override
    public boolean appliesTo(DataObject object) {
        return object.psa() != null && object.landing() != null;
    }

    /** A remote source reaches the PSA only through a landing table that another program fills. */
    @Override
    public boolean isRoutineFor(DataObject object) {
        return appliesTo(object) && !new Load().appliesTo(object);
    }

    @Override
    public Script plan(LoadContext context, String name) throws SQLException {

        PsaLoad load = new PsaLoad(context.evolving(name, Evolution::addStaging), name);
        Landing landing = load.landing();
        load.begin(new Use(landing.table(), Access.READ));
        load.append(landing);
        load.logNewestRow();
        return load.script();
    }
}
