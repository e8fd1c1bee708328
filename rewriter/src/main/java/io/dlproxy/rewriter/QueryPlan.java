package io.dlproxy.rewriter;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.Preconditions;
import io.dlproxy.rewriter.pattern.PatternMacro;
import io.dlproxy.rewriter.rule.Optimizer;
import io.dlproxy.rewriter.rule.PushedFilter;
import io.dlproxy.rewriter.rule.Trace;
import io.dlproxy.rewriter.scan.Invocation;
import io.dlproxy.rewriter.usage.QueryUsage;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The plan of one virtual object, for what a statement uses of it.
 *
 * @param columns those that it gives
 * @param choices the rules that fired, and what they decided
 */
public record QueryPlan(Rel rel, List<Column> columns, List<String> choices) {
    /** For all rows and columns. */
    public static QueryPlan of(Dialect dialect, Binder binder, Invocation call) throws SQLException {
        return of(dialect, binder, call, QueryUsage.ALL, Optimizer.ALL_RULES);
    }

    public static QueryPlan of(Dialect dialect, Binder binder, Invocation call, QueryUsage usage, Optimizer optimizer)
            throws SQLException {
        PatternMacro macro = new PatternMacro(
                call.pattern(), dialect, binder, binder.catalog().objects().get(call.object()));
        List<Column> all = macro.schema().columns();
        Rel plain = macro.expand(call.arguments());
        for (Table table : plain.tables()) {
            if (table.filter() != null) {
                binder.definitions().validate(Preconditions.filterBinds(table, dialect.syntax()));
            }
        }
        Rel rows = PushedFilter.over(plain, dialect, macro.schema(), usage.filters());
        List<Integer> named = IntStream.range(0, all.size())
                .filter(i -> usage.reads().test(all.get(i).name()))
                .boxed()
                .toList();
        List<Integer> read = named.isEmpty() ? List.of(0) : named;
        Trace trace = new Trace();
        Rel plan = optimizer.optimize(
                rows.select(read.stream().map(rows.fields()::get).toList()), trace);
        List<String> choices = new ArrayList<>();
        if (usage.unread() != null) {
            choices.add("planned all rows and columns, as the statement was not analysed: " + usage.unread());
        } else if (named.size() < all.size()) {
            choices.add("left out what the statement does not name: "
                    + all.stream()
                            .map(Column::name)
                            .filter(usage.reads().negate())
                            .collect(joining(", ")));
        }
        return new QueryPlan(plan, read.stream().map(all::get).toList(), Rel.concat(choices, trace.lines()));
    }
}
