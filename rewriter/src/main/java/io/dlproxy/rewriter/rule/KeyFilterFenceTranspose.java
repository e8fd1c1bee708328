package io.dlproxy.rewriter.rule;

import io.dlproxy.rewriter.algebra.Fence;
import io.dlproxy.rewriter.algebra.Fragment;
import java.util.Map;
import org.apache.calcite.rex.RexNode;

/**
 * Pushes a key filter inside the fence around a view, so that the view's indexes serve it. A key that is converted with a
 * check stays outside: the engine could run the check on a row that the view leaves out.
 */
final class KeyFilterFenceTranspose extends KeyFilterTranspose<Fence> {
    KeyFilterFenceTranspose() {
        super(Fence.class);
    }

    @Override
    Map<Integer, RexNode> below(Fence fence, RexNode value) {
        return Fragment.mayRaise(value) ? Map.of() : Map.of(0, value);
    }
}
