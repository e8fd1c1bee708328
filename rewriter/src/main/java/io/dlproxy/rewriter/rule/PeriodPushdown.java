package io.dlproxy.rewriter.rule;

import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.plan.Period;
import io.dlproxy.rewriter.plan.Timeline;
import io.dlproxy.rewriter.rule.ColumnFilter.Comparison;
import io.dlproxy.rewriter.rule.ColumnPredicate.Test;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Hands a history the bounds that the statement puts on its spans, so that it leaves the others out before any join. */
final class PeriodPushdown extends Rule<PushedFilter> {
    PeriodPushdown() {
        super(PushedFilter.class);
    }

    @Override
    Optional<RelNode> apply(PushedFilter filter, Trace trace) {
        Timeline history = filter.operator(Timeline.class).orElse(null);
        if (history == null || !history.period().equals(Period.ALWAYS)) {
            return Optional.empty();
        }
        Test starts = bound(filter, history.start(), Comparison.LESS, Comparison.AT_MOST);
        Test ends = bound(filter, history.start() + 1, Comparison.GREATER, Comparison.AT_LEAST);
        List<Test> bounds = Stream.concat(Stream.ofNullable(starts), Stream.ofNullable(ends))
                .toList();
        if (bounds.isEmpty()) {
            return Optional.empty();
        }
        bounds.forEach(test -> trace.note("pushed " + test.filter() + " to each table's versions"));
        boolean instant = starts != null
                && ends != null
                && ends.filter().comparison() == Comparison.GREATER
                && starts.filter().operands().equals(ends.filter().operands());
        return Optional.of(filter.absorbedBy(history.during(new Period(value(starts), value(ends), instant)), bounds));
    }

    private static @Nullable Test bound(PushedFilter filter, int column, Comparison... comparisons) {
        return filter.tests().stream()
                .filter(test -> test.isOn(column)
                        && List.of(comparisons).contains(test.filter().comparison()))
                .findFirst()
                .orElse(null);
    }

    private static @Nullable Expr value(@Nullable Test bound) {
        return bound == null ? null : bound.filter().values().get(0);
    }
}
