package io.dlproxy.rewriter.pattern;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.Source;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.plan.Delta;
import io.dlproxy.rewriter.signature.Signature;
import java.sql.SQLException;

/**
 * <pre>
 * SELECT src.*, 'C' FROM src LEFT JOIN (each key's latest row) latest ON key
 * WHERE latest is missing or a delete, or any value differs      -- and fail on a NULL or a contradicting key
 * UNION ALL
 * SELECT latest.*, 'D' FROM (each key's latest row) latest
 * WHERE latest is no delete AND NOT EXISTS (SELECT 1 FROM src WHERE key)
 * </pre>
 */
final class LdaDelta implements Pattern {
    @Override
    public Signature signature() {
        return new Signature("LDA_DELTA", "what the source changes against the PSA");
    }

    @Override
    public boolean appliesTo(DataObject object) {
        return object.psa() != null && object.source() instanceof Source.Local;
    }

    @Override
    public boolean comparesColumns() {
        return true;
    }

    @Override
    public OutputSchema columns(Dialect dialect, Binder binder, DataObject object) throws SQLException {
        return new OutputSchema.Builder(dialect, object)
                .changes(binder.extract(object), null)
                .build();
    }

    @Override
    public Rel plan(PatternCall call) throws SQLException {
        return Delta.view(call.planner(), call.binder().extract(call.object()));
    }
}
