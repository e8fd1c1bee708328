package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Commands;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The steps that write, in the forms that every engine shares. */
record Writes(Steps steps) {
    /** Inserts a row for each of {@code rows}; with a {@code place}, in that order, so that an identity follows it. */
    void insert(Table target, Rel rows, Map<Column, Expr> values, @Nullable Expr place) {
        for (Column column : target.columns()) {
            if (!column.nullable() && column.filling() == Column.Filling.INSERTED && !values.containsKey(column)) {
                throw DlproxyException.ofCatalog(target.name() + "." + column.name()
                        + " is NOT NULL, and this load has no value for it. Give the column a default, or allow NULL.");
            }
        }
        List<Field> fields = new ArrayList<>();
        values.forEach((column, value) -> fields.add(Field.of(column.name(), value)));
        Optional.ofNullable(place).ifPresent(order -> fields.add(Field.of("dlproxy_place", order)));
        String table = steps.name(target);
        String columns = steps.names(values.keySet());
        String select = "SELECT " + columns + " FROM " + steps.derived(rows.select(fields)) + " AS " + Steps.ROWS
                + (place == null ? "" : " ORDER BY " + steps.syntax.quote("dlproxy_place"));
        boolean givesIdentity =
                values.keySet().stream().anyMatch(column -> column.filling() == Column.Filling.IDENTITY);
        steps.add(new Step.Write(
                givesIdentity
                        ? steps.commands.insertWithIdentity(table, columns, select, steps.stored)
                        : Commands.insert(table, columns, select),
                onlyIfAny(rows),
                steps.commands.shunsEmptyWrites() ? firstRowApart(table, columns, select) : List.of()));
    }

    /** The caller may have sent an empty INSERT. A row inserted by itself undoes the harm of that. */
    private List<Step> firstRowApart(String table, String columns, String select) {
        String numbered = steps.commands.temporary("dlproxy_numbered").format(steps.syntax::quote);
        String first = "SELECT " + columns + " FROM " + numbered + " WHERE dlproxy_number = 1";
        String rest = "SELECT " + columns + " FROM " + numbered + " WHERE dlproxy_number > 1";
        return List.of(
                new Step.Prepare("CREATE OR REPLACE TEMPORARY TABLE " + numbered
                        + " AS SELECT *, row_number() OVER () AS dlproxy_number FROM (" + select + ")"),
                new Step.Write(Commands.insert(table, columns, first), null),
                new Step.Write(Commands.insert(table, columns, rest), rest + " LIMIT 1"),
                new Step.Prepare("DROP TABLE " + numbered));
    }

    /** Sets values in the target's rows whose {@code match} columns hold those values, which no two of {@code rows} share. */
    void update(Table target, Rel rows, Map<Column, Expr> match, Map<Column, Expr> values) {
        add(rows, updateText(target, rows, match, values, false));
    }

    /** The same, but a NULL keeps the value that the row has by then, whoever wrote that. */
    void complete(Table target, Rel rows, Map<Column, Expr> match, Map<Column, Expr> values) {
        add(rows, updateText(target, rows, match, values, true));
    }

    private String updateText(
            Table target, Rel rows, Map<Column, Expr> match, Map<Column, Expr> values, boolean nullKeeps) {
        List<Field> fields = matchFields(match);
        values.forEach((column, value) -> fields.add(Field.of(column.name(), value)));
        String assignment = nullKeeps ? "%1$s = COALESCE(%2$s.%1$s, %3$s.%1$s)" : "%1$s = %2$s.%1$s";
        String assignments = values.keySet().stream()
                .map(column -> assignment.formatted(
                        steps.syntax.quote(column.name()),
                        Steps.ROWS,
                        steps.syntax.quote(target.name().name())))
                .collect(joining(", "));
        return "UPDATE " + steps.name(target) + " SET " + assignments + "\nFROM " + steps.derived(rows.select(fields))
                + " AS " + Steps.ROWS + "\nWHERE " + matches(target, match.keySet());
    }

    /**
     * Rows on their way out of a table. No other row is deleted, whatever others commit meanwhile.
     *
     * @param copy a temporary table that holds them
     * @param erase adds the step that deletes them, if the engine could put that off until they have been checked
     */
    record Taken(Table copy, Runnable erase) {}

    Taken takeAll(Table from) {
        return take(from, "1 = 1");
    }

    /** Takes the rows whose {@code match} columns hold those values. */
    Taken take(Table from, Rel rows, Map<Column, Expr> match) {
        return take(
                from,
                "EXISTS (SELECT 1 FROM " + steps.derived(rows.select(matchFields(match))) + " AS " + Steps.ROWS
                        + " WHERE " + matches(from, match.keySet()) + ")");
    }

    private Taken take(Table from, String condition) {
        Table copy = steps.define("taken", from.columns());
        String columns = steps.names(from.columns());
        Optional<List<String>> atOnce =
                steps.commands.deleteInto(steps.name(from), steps.name(copy), columns, condition);
        if (atOnce.isPresent()) {
            atOnce.get().forEach(sql -> steps.add(new Step.Write(sql, null)));
            return new Taken(copy, () -> {});
        }
        String rows = " FROM " + steps.name(from) + " WHERE " + condition;
        steps.add(new Step.Prepare(Commands.insert(steps.name(copy), columns, "SELECT " + columns + rows)));
        return new Taken(copy, () -> {
            Rel taken = steps.read(copy, "taken").rel();
            touch(from, condition).ifPresent(sql -> add(taken, sql));
            add(taken, "DELETE" + rows);
        });
    }

    /**
     * An UPDATE that changes nothing, but fails if another transaction has changed one of the rows since our snapshot.
     * DuckDB's DELETE notices that only of columns in an index.
     */
    private Optional<String> touch(Table table, String condition) {
        String assignments = table.columns().stream()
                .filter(Column::takesValue)
                .filter(column -> table.indexes().stream()
                        .noneMatch(index -> index.columns().contains(column)))
                .map(column -> "%1$s = %1$s".formatted(steps.syntax.quote(column.name())))
                .collect(joining(", "));
        return assignments.isEmpty()
                ? Optional.empty()
                : Optional.of("UPDATE " + steps.name(table) + " SET " + assignments + " WHERE " + condition);
    }

    private void add(Rel rows, String sql) {
        steps.add(new Step.Write(sql, onlyIfAny(rows)));
    }

    private @Nullable String onlyIfAny(Rel rows) {
        return steps.commands.shunsEmptyWrites()
                ? steps.select(rows.first(List.of()).select(List.of()))
                : null;
    }

    private static List<Field> matchFields(Map<Column, Expr> match) {
        List<Field> fields = new ArrayList<>();
        match.values().forEach(value -> fields.add(Field.of("dlproxy_key_" + fields.size(), value)));
        return fields;
    }

    private String matches(Table target, Collection<Column> columns) {
        List<String> terms = new ArrayList<>();
        columns.forEach(
                column -> terms.add(steps.syntax.quote(target.name().name()) + "." + steps.syntax.quote(column.name())
                        + " = " + Steps.ROWS + "." + steps.syntax.quote("dlproxy_key_" + terms.size())));
        return String.join(" AND ", terms);
    }
}
