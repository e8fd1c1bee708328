package io.dlproxy.rewriter.pattern;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.plan.LatestRow;
import io.dlproxy.rewriter.plan.PlanBuilder;
import io.dlproxy.rewriter.signature.Parameter;
import io.dlproxy.rewriter.signature.Signature;
import java.sql.SQLException;

/**
 * <pre>
 * SELECT * FROM (each key's latest row of those WHERE starts &lt;= at AND inscribed &lt;= known_at)
 * WHERE it is no delete
 * </pre>
 */
final class PsaAsOf implements Pattern {
    @Override
    public Signature signature() {
        return new Signature(
                "PSA_AS_OF",
                "the versions that are valid at a moment",
                Parameter.required("at", Parameter.Type.VALID_TIME),
                Parameter.optional("known_at", Parameter.Type.TRANSACTION_TIME));
    }

    @Override
    public boolean appliesTo(DataObject object) {
        return object.psa() != null;
    }

    @Override
    public OutputSchema columns(Dialect dialect, Binder binder, DataObject object) throws SQLException {
        Psa psa = binder.psa(object);
        return new OutputSchema.Builder(dialect, object)
                .own(psa, psa.table().columns())
                .build();
    }

    @Override
    public Rel plan(PatternCall call) throws SQLException {
        PlanBuilder planner = call.timelinePlanner();
        LatestRow.Rows valid =
                LatestRow.validAt(planner, call.psa(), Input.of(planner.read(call.psa())), call.pointInTime());
        return valid.live().select(valid.stored().columns());
    }
}
