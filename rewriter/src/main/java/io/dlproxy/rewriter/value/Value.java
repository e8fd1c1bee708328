package io.dlproxy.rewriter.value;

import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.dialect.Comparisons;
import java.util.List;

/** A field in the common type of its {@link Conversion}. */
public record Value(Field field, Conversion conversion) {
    public static List<Field> fields(List<Value> values) {
        return values.stream().map(Value::field).toList();
    }

    /** The value, yet to be projected, where the condition holds, and else NULL. */
    public Value where(Expr condition) {
        return new Value(field.map(value -> when(condition, value, Exprs.NULL)), conversion);
    }

    public Comparisons.Operand operand() {
        return new Comparisons.Operand(
                conversion.comparable(field), field.name(), conversion.comparedType(), conversion.isPadded());
    }
}
