package io.dlproxy.rewriter.rule;

import io.dlproxy.rewriter.algebra.Fragment;
import java.util.Map;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexNode;

/** Pushes a key filter below a pattern's own filter or check, which then sees every row of the keys that are read. */
final class KeyFilterFilterTranspose extends KeyFilterTranspose<LogicalFilter> {
    KeyFilterFilterTranspose() {
        super(LogicalFilter.class);
    }

    @Override
    Map<Integer, RexNode> below(LogicalFilter filter, RexNode value) {
        return Fragment.mayRaise(value) ? Map.of() : Map.of(0, value);
    }
}
