package io.dlproxy.rewriter.pattern;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.Tree;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.plan.Causes;
import io.dlproxy.rewriter.plan.JoinedHistory;
import io.dlproxy.rewriter.plan.Period;
import io.dlproxy.rewriter.signature.Signature;
import java.sql.SQLException;

/**
 * <pre>
 * SELECT own.*, GREATEST(own.starts, other.starts), LEAST(own.ends, other.ends), other.*
 * FROM (the PSA's versions) own
 * LEFT JOIN (the referenced key's spans, from the beginning of time) other
 *   ON own.foreign_key = other.key AND the two overlap
 * ... and so on, for each reference
 * </pre>
 */
public final class PsaJoined implements Pattern {
    @Override
    public Signature signature() {
        return new Signature("PSA_JOINED", "the history together with all that it references");
    }

    @Override
    public boolean appliesTo(DataObject object) {
        return object.psa() != null && !object.references().isEmpty();
    }

    @Override
    public OutputSchema columns(Dialect dialect, Binder binder, DataObject object) throws SQLException {
        Tree tree = binder.tree(object);
        return new OutputSchema.Builder(dialect, object)
                .own(tree.psa(), Causes.of(dialect.scalars(), tree).rootColumns())
                .timeline()
                .referenced(tree)
                .build();
    }

    @Override
    public Rel plan(PatternCall call) throws SQLException {
        return new JoinedHistory(call.timelinePlanner(), call.binder().tree(call.object()), Period.ALWAYS).rows();
    }
}
