package io.dlproxy.rewriter.pattern;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.plan.Period;
import io.dlproxy.rewriter.plan.PlanBuilder;
import io.dlproxy.rewriter.plan.Versions;
import io.dlproxy.rewriter.signature.Signature;
import java.sql.SQLException;
import java.util.List;

/**
 * <pre>
 * SELECT *, starts AS timeline_from, COALESCE(ends, '9999-12-31') AS timeline_to
 * FROM (SELECT *, starts, MIN(starts) OVER (the key's later rows) AS ends FROM psa)
 * WHERE ends IS NULL OR starts &lt; ends
 * </pre>
 */
final class PsaHistory implements Pattern {
    @Override
    public Signature signature() {
        return new Signature("PSA_HISTORY", "every version on the timeline");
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
                .timeline()
                .build();
    }

    @Override
    public Rel plan(PatternCall call) throws SQLException {
        PlanBuilder planner = call.timelinePlanner();
        Versions.Rows versions = Versions.of(planner, call.psa(), Input.of(planner.read(call.psa())), Period.ALWAYS);
        return versions.rel()
                .select(Rel.concat(versions.stored().columns(), List.of(versions.from(), versions.until())));
    }
}
