package io.dlproxy.rewriter.rule;

import io.dlproxy.rewriter.algebra.Algebra;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;

/** Leaves out every column that nothing above it reads. Its phase applies it once, to the root. */
final class ColumnPruning extends Rule<RelNode> {
    ColumnPruning() {
        super(RelNode.class);
    }

    @Override
    Optional<RelNode> apply(RelNode root, Trace trace) {
        return Optional.of(new FieldTrimmer().trim(root, Algebra.columns(root)));
    }
}
