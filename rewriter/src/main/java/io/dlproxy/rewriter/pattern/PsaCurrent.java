package io.dlproxy.rewriter.pattern;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.plan.LatestRow;
import io.dlproxy.rewriter.signature.Signature;
import java.sql.SQLException;

/**
 * <pre>
 * SELECT * FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY key ORDER BY inscribed DESC) AS place FROM psa)
 * WHERE place = 1 AND it is no delete
 * </pre>
 */
public final class PsaCurrent implements Pattern {
    @Override
    public Signature signature() {
        return new Signature("PSA_CURRENT", "each key's latest row, unless it is a delete");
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
        LatestRow.Rows latest = LatestRow.of(call.timelinePlanner(), call.psa());
        return latest.live().select(latest.stored().columns());
    }
}
