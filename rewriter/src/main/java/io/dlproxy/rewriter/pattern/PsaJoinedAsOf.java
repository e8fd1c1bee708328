package io.dlproxy.rewriter.pattern;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.Tree;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.plan.JoinedState;
import io.dlproxy.rewriter.signature.Signature;
import java.sql.SQLException;

/**
 * <pre>
 * SELECT own.*, other.*
 * FROM PSA_AS_OF(object, at, known_at) own
 * LEFT JOIN PSA_AS_OF(referenced, at, known_at) other ON own.foreign_key = other.key
 * ... and so on, for each reference
 * </pre>
 */
final class PsaJoinedAsOf implements Pattern {
    @Override
    public Signature signature() {
        return new Signature(
                "PSA_JOINED_AS_OF",
                "the state at a moment together with all that it references",
                new PsaAsOf().signature().parameters());
    }

    @Override
    public boolean appliesTo(DataObject object) {
        return object.psa() != null && !object.references().isEmpty();
    }

    @Override
    public OutputSchema columns(Dialect dialect, Binder binder, DataObject object) throws SQLException {
        Tree tree = binder.tree(object);
        return new OutputSchema.Builder(dialect, object)
                .own(tree.psa(), tree.psa().business())
                .referenced(tree)
                .build();
    }

    @Override
    public Rel plan(PatternCall call) throws SQLException {
        return new JoinedState(call.timelinePlanner(), call.binder().tree(call.object()), call.pointInTime()).rows();
    }
}
