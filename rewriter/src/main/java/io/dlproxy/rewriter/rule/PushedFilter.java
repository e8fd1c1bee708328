package io.dlproxy.rewriter.rule;

import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.algebra.Operator;
import io.dlproxy.rewriter.algebra.OperatorNode;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.pattern.OutputSchema;
import io.dlproxy.rewriter.rule.ColumnPredicate.Test;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/**
 * A copy of some of the statement's filters. It is the only filter that rules move: a pattern's own, and its checks, stay
 * where the pattern put them.
 */
public final class PushedFilter extends Filter {
    PushedFilter(RelNode input, RexNode condition) {
        super(input.getCluster(), input.getTraitSet(), input, condition);
    }

    /** A pattern's rows, below the statement's filters on them. */
    public static Rel over(Rel rows, Dialect dialect, OutputSchema schema, List<ColumnFilter> filters) {
        List<Column> columns = schema.columns();
        List<Column> key = schema.key();
        List<Test> onKey = new ArrayList<>();
        List<Test> others = new ArrayList<>();
        for (ColumnFilter filter : filters) {
            filter.among(columns)
                    .filter(filter::suits)
                    .ifPresent(column -> (key.contains(column) ? onKey : others)
                            .add(new Test(
                                    new ColumnPredicate(filter, column.type(), key.contains(column), dialect.scalars()),
                                    rows.resolve(rows.fields().get(columns.indexOf(column))))));
        }
        return new Rel(of(of(rows.node(), others), onKey), rows.fields());
    }

    /** The input itself if there is no test. */
    static RelNode of(RelNode input, List<Test> tests) {
        RexBuilder rex = input.getCluster().getRexBuilder();
        List<RexNode> calls = tests.stream()
                .map(test -> rex.makeCall(test.predicate(), test.value()))
                .toList();
        return calls.isEmpty() ? input : new PushedFilter(input, RexUtil.composeConjunction(rex, calls));
    }

    List<Test> tests() {
        return RelOptUtil.conjunctions(condition).stream()
                .map(RexCall.class::cast)
                .map(call -> new Test(
                        (ColumnPredicate) call.getOperator(), call.getOperands().get(0)))
                .toList();
    }

    boolean testsOnly(Predicate<RexNode> values) {
        return tests().stream().map(Test::value).allMatch(values);
    }

    /** All of its tests are on the key, or none. */
    boolean isOnKey() {
        return tests().get(0).predicate().onKey;
    }

    /** The operator below it, if that is of this type. */
    <T extends Operator> Optional<T> operator(Class<T> type) {
        return input.stripped() instanceof OperatorNode node && type.isInstance(node.operator())
                ? Optional.of(type.cast(node.operator()))
                : Optional.empty();
    }

    /** The same over another operator, without the tests that this has taken in. */
    RelNode absorbedBy(Operator operator, List<Test> absorbed) {
        return of(
                ((OperatorNode) input.stripped()).with(operator),
                tests().stream().filter(test -> !absorbed.contains(test)).toList());
    }

    @Override
    public Filter copy(RelTraitSet traits, RelNode input, RexNode condition) {
        return new PushedFilter(input, condition);
    }
}
