package io.dlproxy.rewriter.procedure;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.Entity;
import io.dlproxy.rewriter.load.EntityLoad;
import io.dlproxy.rewriter.load.LoadContext;
import io.dlproxy.rewriter.load.ScriptBuilder;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.rewriter.step.Script;
import java.sql.SQLException;

/** Staging table to entity. */
final class Normalize implements ProcedureDefinition {
    @Override
    public Signature signature() {
        return new Signature("NORMALIZE", "Loads an entity from its staging table");
    }

    @Override
    public boolean isForEntities() {
        return true;
    }

    @Override
    public boolean appliesTo(Entity entity) {
        return entity.staging() != null;
    }

    @Override
    public Script plan(LoadContext context, String name) throws SQLException {

        ScriptBuilder steps = new ScriptBuilder(context, Clock.UTC);
        Entity entity = context.binder().catalog().entities().get(name);
        new EntityLoad(steps, context.binder().staging(entity)).plan();
        return steps.build(entity.name());
    }
}
