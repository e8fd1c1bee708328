package io.dlproxy.rewriter.rule;

import io.dlproxy.rewriter.algebra.EngineType;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.OperatorNode;
import io.dlproxy.rewriter.algebra.TableScan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** Pushes a key filter into the inputs of one of our operators, if they all agree in that column's type and collation. */
final class KeyFilterOperatorTranspose extends KeyFilterTranspose<OperatorNode> {
    KeyFilterOperatorTranspose() {
        super(OperatorNode.class);
    }

    @Override
    Map<Integer, RexNode> below(OperatorNode node, RexNode value) {
        int part = value instanceof RexInputRef column ? node.operator().key().indexOf(column.getIndex()) : -1;
        List<Input> inputs = part < 0 ? List.of() : node.inputs();
        Map<Integer, RexNode> values = new HashMap<>();
        for (int i = 0; i < inputs.size(); i++) {
            TableScan rows = inputs.get(i).read();
            List<? extends Expr> key = node.operator().keyOf(i, rows);
            if (!key.isEmpty()) {
                values.put(i, rows.rel().resolve(key.get(part)));
            }
        }
        return values.values().stream().allMatch(other -> EngineType.compareAlike(value.getType(), other.getType()))
                ? values
                : Map.of();
    }
}
