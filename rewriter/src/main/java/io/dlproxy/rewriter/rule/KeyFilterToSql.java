package io.dlproxy.rewriter.rule;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.isAnyOf;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.predicate;

import io.dlproxy.rewriter.algebra.CatalogScan;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.rule.ColumnFilter.Comparison;
import io.dlproxy.rewriter.rule.ColumnPredicate.Test;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;

/** Turns a key filter into an ordinary one where it has come to rest. */
final class KeyFilterToSql extends Rule<PushedFilter> {
    /** Each seek predicate repeats its parameter, and a statement may have only so many. */
    private static final int MAX_SEEKS = 50;

    KeyFilterToSql() {
        super(PushedFilter.class);
    }

    @Override
    Optional<RelNode> apply(PushedFilter filter, Trace trace) {
        RelNode input = filter.getInput();
        List<Expr> conditions = new ArrayList<>();
        for (Test test : filter.tests()) {
            Expr value = scope -> test.value();
            conditions.addAll(List.of(comparison(value, test.filter()), seek(value, test.predicate())));
            trace.note(
                    input.stripped() instanceof CatalogScan scan
                            ? "pushed " + test.filter() + " into the scan of "
                                    + scan.definition().name()
                            : "stopped " + test.filter() + " above a step that converts or compares the key otherwise");
        }
        return Optional.of(new Rel(input, List.of()).where(and(conditions)).node());
    }

    private static Expr comparison(Expr value, ColumnFilter filter) {
        List<Expr> operands = filter.values();
        if (filter.comparison() != Comparison.IN) {
            return predicate(value, " " + filter.comparison().symbol() + " ", operands.get(0));
        }
        return operands.size() > 1 ? isAnyOf(value, operands) : eq(value, operands.get(0));
    }

    /** What follows from the filter, in a form by which an index finds the key even if the values are of another type. */
    private static Expr seek(Expr key, ColumnPredicate test) {
        ColumnFilter filter = test.filter;
        if (filter.comparison() != Comparison.IN
                || filter.operands().size() > MAX_SEEKS
                || filter.operands().stream()
                        .anyMatch(operand -> operand.before().startsWith("'"))) {
            return Exprs.TRUE;
        }
        return or(filter.values().stream()
                .map(value -> test.scalars.comparisons().sargableFilter(key, test.type, value))
                .toList());
    }
}
