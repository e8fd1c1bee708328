package io.dlproxy.rewriter.procedure;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.Entity;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.load.LoadContext;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.rewriter.step.Script;
import java.sql.SQLException;
import java.util.List;

/** All that is known of one procedure. Only {@link #plan} may load the planner. */
interface ProcedureDefinition {
    Signature signature();

    /** Whether the object's entry in the catalog has the parts that it needs. */
    default boolean appliesTo(DataObject object) {
        return false;
    }

    /** Whether its first argument names an entity, and not an object. */
    default boolean isForEntities() {
        return false;
    }

    default boolean appliesTo(Entity entity) {
        return false;
    }

    /** Whether {@code dlproxy load} runs it for the object. */
    default boolean isRoutineFor(DataObject object) {
        return appliesTo(object);
    }

    /** Whether the database can run it alone, as a stored procedure. */
    default boolean isExportableFor(DataObject object) {
        return appliesTo(object);
    }

    /** The columns of the key that it takes, if it takes one. */
    default List<Column> key(Binder binder, String name) throws SQLException {
        return List.of();
    }

    /** Its steps for the object or entity of that name. */
    Script plan(LoadContext context, String name) throws SQLException;
}
