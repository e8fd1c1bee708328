package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.coalesce;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.flag;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.when;
import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.bound.Tree;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.value.Indicator;
import io.dlproxy.rewriter.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The spans in which what a join takes of a referenced key stays the same, from the beginning of time.
 *
 * @param cause the technical values of the version that began each
 * @param values what is taken, or NULLs while the key is absent
 */
record ReferencedSpans(Rel rel, List<Field> key, Field from, Field to, List<Field> cause, Map<Column, Field> values) {
    static ReferencedSpans of(
            PlanBuilder planner, Tree tree, Input input, Period period, Function<PsaScan, List<Field>> causeOf) {
        Versions.Rows versions = Versions.of(planner, tree.psa(), input, Period.ALWAYS);
        PsaScan stored = versions.stored();
        Field state = versions.state();
        List<Field> cause = causeOf.apply(stored);
        List<Field> taken = tree.taken().stream()
                .map(column ->
                        Field.of(column.name(), when(Indicator.isLive(state), stored.row.get(column), Exprs.NULL)))
                .toList();
        List<Value> selected = IntStream.range(0, tree.selective() ? taken.size() : 0)
                .mapToObj(i -> planner.value(tree.taken().get(i), taken.get(i)))
                .toList();
        Rel rows = selected.isEmpty()
                ? versions.rel()
                : versions.rel()
                        .with(taken)
                        .as("taken")
                        .with(Value.fields(selected))
                        .as("selected");

        Order inTime = Order.by(versions.from(), false);
        Window byKey = new Window(stored.key(), List.of(inTime));
        Field before = Field.of("previous_state", byKey.previous(state));
        Previous previous = Previous.of(planner.scalars, byKey, selected);
        Rel compared = rows.with(Rel.concat(taken, cause, List.of(before), previous.fields()))
                .as("compared");

        // A key's first row comes twice, and its copy stands for the time before it.
        Rel twice = planner.algebra.integers("(SELECT 0 AS is_row UNION ALL SELECT 1 AS is_row)", "twice", "is_row");
        Field isRow = twice.fields().get(0);
        Expr wasLive = eq(coalesce(before, Indicator.DELETED), Indicator.LIVE);
        Expr begins = when(
                eq(isRow, number(0)),
                flag(isNull(before)),
                eq(state, Indicator.DELETED),
                flag(wasLive),
                tree.selective() ? flag(or(not(wasLive), previous.differs())) : number(1));

        UnaryOperator<Field> ofRow = field -> Field.of(field.name(), when(eq(isRow, number(1)), field, Exprs.NULL));
        Map<Column, Field> values = new LinkedHashMap<>();
        tree.taken().forEach(column -> values.put(column, ofRow.apply(taken.get(values.size()))));
        List<Field> spanCause = cause.stream().map(ofRow).toList();
        Expr starts = when(
                eq(isRow, number(1)),
                versions.from(),
                planner.scalars.dateTimes().earliest());
        Field from = Field.of("starts", starts);
        Field to = Field.of("ends", new Window(stored.key(), List.of(inTime, Order.by(isRow, false))).next(starts));
        Rel spans = compared.join(twice)
                .where(lt(number(0), begins)) // planners expect a third of the rows to pass <
                .with(Rel.concat(List.copyOf(values.values()), spanCause, List.of(from, to)))
                .as("spans");
        return new ReferencedSpans(spans.where(period.overlaps(from, to)), stored.key(), from, to, spanCause, values);
    }

    Field value(Column column) {
        return requireNonNull(values.get(column));
    }
}
