package io.dlproxy.rewriter.rule;

import static io.dlproxy.rewriter.algebra.Exprs.parameter;
import static io.dlproxy.rewriter.algebra.Exprs.sql;

import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.lexer.Operand;
import java.util.List;
import java.util.Optional;

/**
 * A column compared with values.
 *
 * @param anyCase whether the name can mean only this table's column, however that is spelled
 */
public record ColumnFilter(String column, boolean anyCase, Comparison comparison, List<Operand> operands) {
    public enum Comparison {
        IN("IN"),
        LESS("<"),
        AT_MOST("<="),
        GREATER(">"),
        AT_LEAST(">=");

        private final String symbol;

        Comparison(String symbol) {
            this.symbol = symbol;
        }

        public String symbol() {
            return symbol;
        }

        /** The same with its sides swapped. */
        public Comparison mirrored() {
            return switch (this) {
                case IN -> IN;
                case LESS -> GREATER;
                case AT_MOST -> AT_LEAST;
                case GREATER -> LESS;
                case AT_LEAST -> AT_MOST;
            };
        }
    }

    public ColumnFilter on(String name, boolean inAnyCase) {
        return new ColumnFilter(name, inAnyCase, comparison, operands);
    }

    /** The one column that it means among these. */
    Optional<Column> among(List<Column> columns) {
        List<Column> alike = columns.stream()
                .filter(candidate -> candidate.name().equalsIgnoreCase(column))
                .toList();
        return alike.stream()
                .filter(candidate -> candidate.name().equals(column) || (anyCase && alike.size() == 1))
                .findFirst();
    }

    /** A number beside text would convert the column, and could fail on a row that the statement never gets. */
    boolean suits(Column tested) {
        ColumnType.Kind kind = tested.type().kind();
        return kind != ColumnType.Kind.OTHER
                && (kind.isNumber() || operands.stream().noneMatch(operand -> operand.form() == Operand.Form.NUMBER));
    }

    /** The operands, as the statement spells them. */
    List<Expr> values() {
        return operands.stream()
                .map(operand -> operand.parameter() == 0
                        ? sql(operand.before())
                        : sql(operand.before(), parameter(operand.parameter()), operand.after()))
                .toList();
    }

    @Override
    public String toString() {
        return column
                + (operands.size() > 1
                        ? " IN a list of " + operands.size()
                        : " " + comparison.symbol.replace("IN", "=") + " " + operands.get(0));
    }
}
