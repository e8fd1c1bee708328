package io.dlproxy.rewriter.print;

import io.dlproxy.rewriter.algebra.Fragment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.NlsString;

/** Prints expressions over the columns of one query block. */
record ExprPrinter(Syntax syntax, IntFunction<Sql> columns, Function<RexFieldAccess, Sql> outerColumns) {
    private static final int LINE_WIDTH = 100;

    Sql print(RexNode node) {
        if (node instanceof RexInputRef column) {
            return columns.apply(column.getIndex());
        }
        if (node instanceof RexFieldAccess column) {
            return outerColumns.apply(column);
        }
        if (node instanceof RexDynamicParam parameter) {
            return Sql.parameter(parameter.getIndex());
        }
        if (node instanceof RexLiteral literal) {
            return Sql.of(literal(literal));
        }
        if (node instanceof RexOver over) {
            return over(over);
        }
        RexCall call = (RexCall) node;
        if (call.getOperator() instanceof Fragment fragment) {
            return fragment(fragment, call.getOperands());
        }
        List<RexNode> operands = call.getOperands();
        String name = call.getOperator().getName();
        return switch (call.getKind()) {
            case CAST -> print(operands.get(0)); // only ever for Calcite's types: an engine's cast is a fragment
            case CASE -> caseOf(operands);
            case COALESCE -> Sql.of(name, "(", list(operands), ")");
            case AND, OR -> fill(operands.stream().map(this::condition).toList(), name);
            case NOT -> Sql.of("NOT (", print(operands.get(0)), ")");
            case IS_NULL, IS_NOT_NULL -> Sql.of(operand(operands.get(0)), " ", name);
            default -> Sql.of(operand(operands.get(0)), " ", name, " ", operand(operands.get(1)));
        };
    }

    List<Sql> conjuncts(RexNode condition) {
        return RelOptUtil.conjunctions(condition).stream().map(this::condition).toList();
    }

    /** A condition as one of several that are joined by AND or OR. */
    private Sql condition(RexNode node) {
        return node.isA(SqlKind.OR) || node.isA(SqlKind.AND) ? Sql.of("(", print(node), ")") : print(node);
    }

    Sql order(Sql value, RelFieldCollation.Direction direction, RelFieldCollation.NullDirection nulls) {
        boolean implied = syntax.sortsNullLowest() || nulls == RelFieldCollation.NullDirection.UNSPECIFIED;
        return Sql.of(value, direction.isDescending() ? " DESC" : "", implied ? "" : " NULLS " + nulls);
    }

    /** The items on one line if they fit, else one to a line. */
    static Sql fill(List<Sql> items, String connective) {
        Sql oneLine = Sql.joined(items, " ", connective, " ");
        return oneLine.width() <= LINE_WIDTH ? oneLine : Sql.indented(Sql.joined(items, Sql.LINE, connective, " "));
    }

    private Sql operand(RexNode node) {
        boolean infix =
                node instanceof RexCall call && call.getOperator() instanceof Fragment fragment && fragment.isInfix();
        return infix ? Sql.of("(", print(node), ")") : print(node);
    }

    private Sql list(List<RexNode> nodes) {
        return Sql.joined(nodes.stream().map(this::print).toList(), ", ");
    }

    private String literal(RexLiteral literal) {
        if (literal.getValue() instanceof Boolean truth) {
            return truth ? "1 = 1" : "1 = 0";
        }
        if (literal.getValue() instanceof NlsString text) {
            return syntax.literal(text.getValue());
        }
        return literal.isNull() ? "NULL" : String.valueOf(literal.getValue());
    }

    private Sql fragment(Fragment fragment, List<RexNode> operands) {
        List<String> texts = fragment.texts();
        List<Sql> printed = new ArrayList<>();
        for (int i = 0; i + 1 < texts.size(); i++) {
            String before = texts.get(i);
            String after = texts.get(i + 1);
            boolean enclosed = (before.endsWith("(") || before.endsWith(", "))
                    && (after.startsWith(")") || after.startsWith(",") || after.startsWith(" AS "));
            printed.add(enclosed ? print(operands.get(i)) : operand(operands.get(i)));
        }
        boolean chain = fragment.isInfix()
                && printed.size() > 2
                && texts.get(0).isEmpty()
                && texts.get(1).equals(texts.get(2));
        if (chain) {
            return fill(printed, texts.get(1).strip());
        }
        List<Object> parts = new ArrayList<>(List.of(texts.get(0)));
        for (int i = 0; i < printed.size(); i++) {
            parts.addAll(List.of(printed.get(i), texts.get(i + 1)));
        }
        return Sql.of(parts.toArray());
    }

    private Sql caseOf(List<RexNode> operands) {
        List<Sql> arms = new ArrayList<>();
        for (int i = 0; i + 1 < operands.size(); i += 2) {
            arms.add(Sql.of("WHEN ", print(operands.get(i)), " THEN ", print(operands.get(i + 1))));
        }
        RexNode otherwise = operands.get(operands.size() - 1);
        if (!RexLiteral.isNullLiteral(otherwise)) {
            arms.add(Sql.of("ELSE ", print(otherwise)));
        }
        Sql oneLine = Sql.of("CASE ", Sql.joined(arms, " "), " END");
        return oneLine.width() <= LINE_WIDTH
                ? oneLine
                : Sql.of("CASE", Sql.indented(Sql.LINE, Sql.joined(arms, Sql.LINE)), Sql.LINE, "END");
    }

    private Sql over(RexOver over) {
        RexWindow window = over.getWindow();
        Set<Sql> seen = new HashSet<>(); // SQL Server refuses to order by one column twice
        List<Sql> order = window.orderKeys.stream()
                .filter(step -> seen.add(print(step.left)))
                .map(step -> order(print(step.left), step.getDirection(), nulls(step)))
                .toList();
        return Sql.of(
                over.getAggOperator().getName(),
                "(",
                list(over.getOperands()),
                ") OVER (",
                window.partitionKeys.isEmpty() ? "" : Sql.of("PARTITION BY ", list(window.partitionKeys), " "),
                "ORDER BY ",
                Sql.joined(order, ", "),
                window.getUpperBound().isPreceding() ? " ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)" : ")");
    }

    private static RelFieldCollation.NullDirection nulls(RexFieldCollation step) {
        boolean stated = step.right.contains(SqlKind.NULLS_FIRST) || step.right.contains(SqlKind.NULLS_LAST);
        return stated ? step.getNullDirection() : RelFieldCollation.NullDirection.UNSPECIFIED;
    }
}
