package io.dlproxy.rewriter.algebra;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** The fields that an expression can read: its inputs', and those of the rows that a lateral join runs it for. */
public final class Scope {
    private final RelOptCluster cluster;
    private final List<RelDataTypeField> columns;
    private final Map<Field, Integer> positions = new HashMap<>();

    Scope(RelOptCluster cluster, List<Field> fields, List<RelDataTypeField> columns) {
        this.cluster = cluster;
        this.columns = columns;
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
        Integer position = positions.get(field);
        return position == null
                ? Algebra.of(cluster).outerField(field)
                : new RexInputRef(position, columns.get(position).getType());
    }

    List<RexNode> resolve(List<? extends Expr> exprs) {
        return exprs.stream().map(expr -> expr.in(this)).toList();
    }
}
