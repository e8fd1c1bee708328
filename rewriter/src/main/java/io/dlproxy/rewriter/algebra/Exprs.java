package io.dlproxy.rewriter.algebra;

import io.dlproxy.catalog.table.ColumnType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.NlsString;

/** The expressions that all engines share, and the means to write one that they do not. */
public final class Exprs {
    public static final Expr NULL = scope -> Algebra.REX.makeNullLiteral(Algebra.ANY);
    public static final Expr TRUE = scope -> Algebra.REX.makeLiteral(true);
    public static final Expr FALSE = scope -> Algebra.REX.makeLiteral(false);

    private Exprs() {}

    public static Expr number(int value) {
        return scope -> Algebra.REX.makeExactLiteral(BigDecimal.valueOf(value));
    }

    public static Expr string(String value) {
        return scope -> Algebra.REX.makeCharLiteral(new NlsString(value, "UTF-8", null));
    }

    /** The caller's {@code ?} of that index, from 1. */
    public static Expr parameter(int index) {
        return scope -> Algebra.REX.makeDynamicParam(Algebra.ANY, index);
    }

    public static Expr eq(Expr a, Expr b) {
        return test(SqlStdOperatorTable.EQUALS, List.of(a, b));
    }

    /** Equality of each pair. */
    public static Expr eq(List<? extends Expr> a, List<? extends Expr> b) {
        return and(IntStream.range(0, a.size())
                .mapToObj(i -> eq(a.get(i), b.get(i)))
                .toList());
    }

    public static Expr ne(Expr a, Expr b) {
        return test(SqlStdOperatorTable.NOT_EQUALS, List.of(a, b));
    }

    public static Expr lt(Expr a, Expr b) {
        return test(SqlStdOperatorTable.LESS_THAN, List.of(a, b));
    }

    public static Expr le(Expr a, Expr b) {
        return test(SqlStdOperatorTable.LESS_THAN_OR_EQUAL, List.of(a, b));
    }

    public static Expr isNull(Expr value) {
        return test(SqlStdOperatorTable.IS_NULL, List.of(maybeNull(value)));
    }

    public static Expr isNotNull(Expr value) {
        return test(SqlStdOperatorTable.IS_NOT_NULL, List.of(maybeNull(value)));
    }

    /** Calcite folds a null test on a NOT NULL column to a constant. A pattern that asks anyway is checking, or steering a planner. */
    private static Expr maybeNull(Expr value) {
        return scope -> {
            RexNode node = value.in(scope);
            return node.getType() instanceof EngineType type && !type.isNullable()
                    ? Algebra.REX.makeAbstractCast(Algebra.ANY, node, false)
                    : node;
        };
    }

    public static Expr isAnyOf(Expr value, List<? extends Expr> values) {
        return values.isEmpty() ? FALSE : predicate(value, " IN (", separated(", ", values), ")");
    }

    public static Expr not(Expr condition) {
        return condition.equals(TRUE) ? FALSE : test(SqlStdOperatorTable.NOT, List.of(condition));
    }

    public static Expr and(Expr... conditions) {
        return and(List.of(conditions));
    }

    public static Expr and(List<? extends Expr> conditions) {
        return scope -> RexUtil.composeConjunction(Algebra.REX, scope.resolve(conditions));
    }

    public static Expr or(Expr... conditions) {
        return or(List.of(conditions));
    }

    public static Expr or(List<? extends Expr> conditions) {
        return scope -> RexUtil.composeDisjunction(Algebra.REX, scope.resolve(conditions));
    }

    /** The {@code check}, or TRUE if what it guards against is plainly FALSE. */
    public static Expr unlessImpossible(Expr bad, Expr check) {
        return scope -> (bad.in(scope).isAlwaysFalse() ? TRUE : check).in(scope);
    }

    /** {@code CASE}: conditions and their values in turn, then the value for all else. */
    public static Expr when(Expr... parts) {
        return when(List.of(parts));
    }

    public static Expr when(List<Expr> parts) {
        return scope -> {
            List<RexNode> live = new ArrayList<>();
            for (int i = 0; i + 1 < parts.size(); i += 2) {
                RexNode condition = parts.get(i).in(scope);
                if (!condition.isAlwaysFalse()) {
                    live.addAll(List.of(condition, parts.get(i + 1).in(scope)));
                }
            }
            live.add(parts.get(parts.size() - 1).in(scope));
            return live.size() == 1 ? live.get(0) : Algebra.REX.makeCall(Algebra.ANY, SqlStdOperatorTable.CASE, live);
        };
    }

    /** 1 where the condition holds, else 0: T-SQL has no truth values to select. */
    public static Expr flag(Expr condition) {
        return when(condition, number(1), number(0));
    }

    /** The condition, in a form that planners expect a third of the rows to meet, however many alternatives it has. */
    public static Expr seldom(Expr condition) {
        return lt(number(0), flag(condition));
    }

    /** The condition, in a form that planners expect nearly all rows to meet, whatever stale statistics say of its columns. */
    public static Expr usually(Expr condition) {
        return ne(flag(condition), number(0));
    }

    public static Expr coalesce(Expr value, Expr otherwise) {
        return scope -> Algebra.REX.makeCall(
                Algebra.ANY, SqlStdOperatorTable.COALESCE, scope.resolve(List.of(value, otherwise)));
    }

    public static Expr cast(Expr value, String type) {
        return sql("CAST(", value, " AS " + type + ")");
    }

    /** The value, which Calcite now knows to have that type if it is computed. It is no cast. */
    public static Expr typed(Expr value, ColumnType type) {
        return scope -> {
            RexNode node = value.in(scope);
            return node instanceof RexCall call && !(node instanceof RexOver)
                    ? call.clone(Algebra.TYPES.of(type, true), call.getOperands())
                    : node;
        };
    }

    /** The value, marked as one that may raise an error of ours. */
    public static Expr raising(Expr value) {
        return scope -> Algebra.REX.makeCall(Algebra.ANY, Fragment.RAISING, List.of(value.in(scope)));
    }

    /** SQL that needs no parentheses, such as a function call, from strings, expressions and lists of both. */
    public static Expr sql(Object... parts) {
        return fragment(Algebra.ANY, false, List.of(parts), List.of());
    }

    /** As {@link #sql}, for an operator that needs parentheses inside another. */
    public static Expr infix(Object... parts) {
        return fragment(Algebra.ANY, true, List.of(parts), List.of());
    }

    /** As {@link #infix}, for a condition. */
    public static Expr predicate(Object... parts) {
        return fragment(Algebra.TRUTH, true, List.of(parts), List.of());
    }

    /** The value before a suffix that starts so, if the expression is one with such a suffix; else the expression. */
    public static Expr without(String suffix, Expr value) {
        return scope -> {
            RexNode node = value.in(scope);
            return node instanceof RexCall call && call.getOperator().getName().startsWith("\0" + suffix)
                    ? call.getOperands().get(0)
                    : node;
        };
    }

    /** The user's own SQL, which reads {@code fields} by their names. */
    public static Expr verbatim(String text, List<Field> fields) {
        return fragment(Algebra.ANY, false, List.of("(" + text + (text.contains("--") ? "\n)" : ")")), fields);
    }

    /** The values with a separator between them, as a part for {@link #sql} or {@link #infix}. */
    public static List<Object> separated(String separator, List<? extends Expr> values) {
        return values.stream()
                .flatMap(value -> Stream.of(separator, value))
                .skip(1)
                .toList();
    }

    private static Expr fragment(RelDataType type, boolean infix, List<Object> parts, List<Field> unprinted) {
        List<String> texts = new ArrayList<>(List.of(""));
        List<Expr> operands = new ArrayList<>();
        parts.stream()
                .flatMap(part -> part instanceof List<?> list ? list.stream() : Stream.of(part))
                .forEach(part -> {
                    if (part instanceof Expr operand) {
                        operands.add(operand);
                        texts.add("");
                    } else {
                        texts.set(operands.size(), texts.get(operands.size()) + part);
                    }
                });
        operands.addAll(unprinted);
        return scope -> Algebra.REX.makeCall(type, new Fragment(texts, infix), scope.resolve(operands));
    }

    private static Expr test(SqlOperator operator, List<Expr> operands) {
        return scope -> Algebra.REX.makeCall(Algebra.TRUTH, operator, scope.resolve(operands));
    }
}
