package io.dlproxy.rewriter.algebra;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** The fields that an expression can read: its input's, and those of the rows that a lateral join runs it for. */
public final class Scope {
    final Algebra algebra;
    private final Map<Field, Integer> positions = new HashMap<>();

    Scope(Algebra algebra, List<Field> fields) {
        this.algebra = algebra;
        for (int i = 0; i < fields.size(); i++) {
            positions.putIfAbsent(fields.get(i), i);
        }
    }

    boolean has(Field field) {
        return positions.containsKey(field);
    }

    int position(Field field) {
        return requireNonNull(positions.get(field), () -> field.name() + " is not in scope");
    }

    RexNode resolve(Field field) {
        return has(field) ? new RexInputRef(position(field), Algebra.VALUE) : algebra.outerField(field);
    }

    List<RexNode> resolve(List<? extends Expr> exprs) {
        return exprs.stream().map(expr -> expr.in(this)).toList();
    }
}
