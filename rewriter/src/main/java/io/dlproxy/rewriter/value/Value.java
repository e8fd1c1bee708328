package io.dlproxy.rewriter.value;

import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.dialect.Comparisons;
import java.util.List;

/** A field in the common type of its {@link Conversion}. */
public record Value(Field field, Conversion conversion) {
    public static List<Field> fields(List<Value> values) {
        return values.stream().map(Value::field).toList();
    }

    public Comparisons.Operand operand() {
        return new Comparisons.Operand(
                conversion.comparable(field), field.name(), conversion.comparedType(), conversion.isPadded());
    }
}
