package io.dlproxy.rewriter.plan;

import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.dialect.Comparisons;
import io.dlproxy.rewriter.dialect.Scalars;
import io.dlproxy.rewriter.value.Value;
import java.util.ArrayList;
import java.util.List;

/** Fields that hold the previous row's values, and the test whether any of this row's differs. */
record Previous(List<Field> fields, Expr differs) {
    static Previous of(Scalars scalars, Window window, List<Value> values) {
        List<Field> fields = new ArrayList<>();
        List<Comparisons.Compared> pairs = new ArrayList<>();
        for (Comparisons.Operand operand : scalars.comparisons()
                .packedForLag(values.stream().map(Value::operand).toList())) {
            Field before = Field.of("previous_" + operand.name(), window.previous(operand.value()));
            fields.add(before);
            pairs.add(new Comparisons.Compared(operand.value(), before, operand.type(), operand.padded(), true));
        }
        return new Previous(fields, scalars.comparisons().anyDiffers(pairs));
    }
}
