package io.dlproxy.rewriter.usage;

import static java.util.Objects.requireNonNull;

import io.dlproxy.rewriter.lexer.Operand;
import io.dlproxy.rewriter.rule.ColumnFilter.Comparison;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.sf.jsqlparser.expression.DoubleValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a WHERE that compare a column with values. None of them lets a NULL pass, which is why they also hold on
 * the optional side of an outer join.
 */
final class Conjuncts {
    private static final Map<String, Comparison> COMPARISONS = Map.of(
            "=",
            Comparison.IN,
            "<",
            Comparison.LESS,
            "<=",
            Comparison.AT_MOST,
            ">",
            Comparison.GREATER,
            ">=",
            Comparison.AT_LEAST);

    private final Skeleton skeleton;
    private final List<Conjunct> found = new ArrayList<>();

    record Conjunct(Column column, Comparison comparison, List<Operand> operands) {}

    private Conjuncts(Skeleton skeleton) {
        this.skeleton = skeleton;
    }

    static List<Conjunct> of(@Nullable Expression where, Skeleton skeleton) {
        Conjuncts conjuncts = new Conjuncts(skeleton);
        conjuncts.collect(where);
        return conjuncts.found;
    }

    private void collect(@Nullable Expression condition) {
        if (condition instanceof AndExpression both && !both.isUseOperator()) {
            collect(both.getLeftExpression());
            collect(both.getRightExpression());
        } else if (condition instanceof ParenthesedExpressionList<?> enclosed && enclosed.size() == 1) {
            collect(enclosed.get(0));
        } else if (condition instanceof ComparisonOperator compared
                && COMPARISONS.containsKey(compared.getStringExpression())) {
            add(
                    compared.getLeftExpression(),
                    requireNonNull(COMPARISONS.get(compared.getStringExpression())),
                    compared.getRightExpression());
        } else if (condition instanceof Between range && !range.isNot() && !range.isUsingSymmetric()) {
            add(range.getLeftExpression(), Comparison.AT_LEAST, range.getBetweenExpressionStart());
            add(range.getLeftExpression(), Comparison.AT_MOST, range.getBetweenExpressionEnd());
        } else if (condition instanceof InExpression in
                && !in.isNot()
                && in.getRightExpression() instanceof ParenthesedExpressionList<?> list) {
            addAll(in.getLeftExpression(), Comparison.IN, list);
        }
    }

    private void add(Expression left, Comparison comparison, Expression right) {
        addAll(left, comparison, List.of(right));
        addAll(right, comparison.mirrored(), List.of(left));
    }

    private void addAll(Expression left, Comparison comparison, List<? extends Expression> values) {
        List<Operand> operands =
                values.stream().flatMap(value -> operand(value).stream()).toList();
        if (left instanceof Column column
                && column.getArrayConstructor() == null
                && !operands.isEmpty()
                && operands.size() == values.size()) {
            found.add(new Conjunct(column, comparison, operands));
        }
    }

    private Optional<Operand> operand(Expression value) {
        Expression unsigned = value instanceof SignedExpression signed ? signed.getExpression() : value;
        if (unsigned instanceof LongValue || unsigned instanceof DoubleValue) {
            return Optional.of(Operand.number(value.toString()));
        }
        if (value instanceof ParenthesedExpressionList<?> enclosed && enclosed.size() == 1) {
            return operand(enclosed.get(0));
        }
        return value instanceof StringValue string && string.getPrefix() == null
                ? skeleton.operand(string.getValue())
                : Optional.empty();
    }
}
