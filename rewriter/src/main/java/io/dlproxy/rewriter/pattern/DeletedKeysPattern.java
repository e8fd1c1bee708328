package io.dlproxy.rewriter.pattern;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.Source;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.WarehouseTable;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.plan.DeletedKeys;
import io.dlproxy.rewriter.signature.Signature;
import java.sql.SQLException;

/**
 * <pre>
 * SELECT DISTINCT key FROM warehouse
 * WHERE it is neither flagged, nor to be kept, nor a placeholder
 *   AND NOT EXISTS (SELECT 1 FROM src WHERE key)      -- and fail if the source has a NULL key
 * </pre>
 */
public final class DeletedKeysPattern implements Pattern {
    @Override
    public Signature signature() {
        return new Signature("DELETED_KEYS", "the keys that are live in the warehouse and absent from the source");
    }

    @Override
    public boolean appliesTo(DataObject object) {
        return object.source() instanceof Source.Local && !object.warehouse().isEmpty();
    }

    @Override
    public OutputSchema columns(Dialect dialect, Binder binder, DataObject object) throws SQLException {
        return new OutputSchema.Builder(dialect, object)
                .keys(binder.warehouse(object).get(0))
                .build();
    }

    @Override
    public Rel plan(PatternCall call) throws SQLException {
        WarehouseTable first = call.binder().warehouse(call.object()).get(0);
        Table source = call.binder().source(call.object());
        DeletedKeys rows = new DeletedKeys(call.planner(), first);
        return rows.view(rows.absentFrom(source, Binder.sourceKey(call.object(), first.keyNames(), source)));
    }
}
