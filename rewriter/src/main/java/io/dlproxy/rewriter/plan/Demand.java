package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.isAnyOf;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.parameter;
import static io.dlproxy.rewriter.algebra.Exprs.predicate;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.lexer.Operand;
import io.dlproxy.rewriter.usage.ColumnFilter;
import io.dlproxy.rewriter.usage.ColumnFilter.Comparison;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The part of a request that a plan can act on without changing what the statement gives. */
final class Demand {
    /** Each seek repeats its parameter, and a statement may have only so many. */
    private static final int MAX_SEEKS = 50;

    private final PlanBuilder planner;
    private final OutputSchema shape;
    private final List<ColumnFilter> filters;
    private final Set<ColumnFilter> used = new HashSet<>();

    Demand(PlanBuilder planner, OutputSchema shape, List<ColumnFilter> filters) {
        this.planner = planner;
        this.shape = shape;
        this.filters = filters;
    }

    /** Only a filter on the key can cross the steps that compare a key's rows. {@code alike} tells of each of its parts whether all tables compare it alike. */
    Keys keys(IntPredicate alike) {
        Map<ColumnFilter, Integer> parts = new LinkedHashMap<>();
        for (int i = 0; i < shape.key().size(); i++) {
            for (ColumnFilter filter : alike.test(i) ? on(shape.key().get(i)) : List.<ColumnFilter>of()) {
                parts.put(filter, i);
                use(filter, "pushed " + filter + " into every scan, as it is on the key");
            }
        }
        return parts.isEmpty()
                ? Keys.ALL
                : (rel, key) -> rel.where(and(parts.entrySet().stream()
                        .map(part -> and(
                                test(key.get(part.getValue()), part.getKey()),
                                seek(key.get(part.getValue()), shape.key().get(part.getValue()), part.getKey())))
                        .toList()));
    }

    private static Expr test(Expr value, ColumnFilter filter) {
        List<Expr> operands = filter.operands().stream().map(Demand::value).toList();
        return operands.size() > 1
                ? isAnyOf(value, operands)
                : filter.comparison() == Comparison.IN
                        ? eq(value, operands.get(0))
                        : predicate(value, " " + filter.comparison().symbol() + " ", operands.get(0));
    }

    /** What follows from the filter, in a form by which an index finds the key even if the values are of another type. */
    private Expr seek(Expr key, Column column, ColumnFilter filter) {
        if (filter.comparison() != Comparison.IN || filter.operands().size() > MAX_SEEKS) {
            return Exprs.TRUE;
        }
        return or(filter.operands().stream()
                .map(operand -> operand.before().startsWith("'")
                        ? Exprs.TRUE
                        : planner.scalars.mayEqual(key, column.type(), value(operand)))
                .toList());
    }

    private static Expr value(Operand operand) {
        return operand.parameter() == 0
                ? sql(operand.before())
                : sql(operand.before(), parameter(operand.parameter()), operand.after());
    }

    /** Whether rows with one of these indicators can pass. Only plain words are told apart, as any collation does. */
    boolean admits(Column indicator, List<String> values, String otherwise) {
        for (ColumnFilter filter :
                indicator.type().kind() == Kind.TEXT ? on(named(indicator)) : List.<ColumnFilter>of()) {
            if (filter.comparison() == Comparison.IN
                    && filter.operands().stream()
                            .allMatch(operand -> values.stream().allMatch(value -> differ(operand.text(), value)))) {
                use(filter, otherwise + ", because of " + filter);
                return false;
            }
        }
        return true;
    }

    private static boolean differ(@Nullable String a, String b) {
        return a != null && (a + b).matches("[A-Za-z]+") && !a.equalsIgnoreCase(b);
    }

    /** The time that the rows of a history must reach into. */
    Period period() {
        Column from = requireNonNull(shape.moment());
        ColumnFilter starts = bound(from, Comparison.LESS, Comparison.AT_MOST);
        ColumnFilter ends =
                bound(shape.columns().get(shape.columns().indexOf(from) + 1), Comparison.GREATER, Comparison.AT_LEAST);
        boolean instant = starts != null
                && ends != null
                && ends.comparison() == Comparison.GREATER
                && starts.operands().equals(ends.operands());
        return new Period(
                starts == null ? null : value(starts.operands().get(0)),
                ends == null ? null : value(ends.operands().get(0)),
                instant);
    }

    private @Nullable ColumnFilter bound(Column column, Comparison... comparisons) {
        Optional<ColumnFilter> found = on(column).stream()
                .filter(filter -> List.of(comparisons).contains(filter.comparison()))
                .findFirst();
        found.ifPresent(
                filter -> use(filter, "pushed " + filter + " to each table's versions, as it is on the timeline"));
        return found.orElse(null);
    }

    void explainTheRest() {
        filters.stream()
                .filter(filter ->
                        !used.contains(filter) && filter.among(shape.columns()).isPresent())
                .forEach(filter -> planner.note(
                        "left " + filter + " to the database, as it could change which rows are compared"));
    }

    private void use(ColumnFilter filter, String note) {
        used.add(filter);
        planner.note(note);
    }

    private Column named(Column column) {
        return Names.find(shape.columns(), Column::name, column.name()).orElseThrow();
    }

    private List<ColumnFilter> on(Column column) {
        return filters.stream()
                .filter(filter -> filter.among(shape.columns()).equals(Optional.of(column))
                        && filter.operands().stream()
                                .allMatch(
                                        operand -> suits(operand, column.type().kind())))
                .toList();
    }

    /** A number beside text would convert the column, and could fail on a row that the statement never gets. */
    private static boolean suits(Operand operand, Kind kind) {
        return kind != Kind.OTHER && (kind.isNumber() || operand.form() != Operand.Form.NUMBER);
    }
}
