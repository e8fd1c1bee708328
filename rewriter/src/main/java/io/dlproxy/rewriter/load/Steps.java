package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.when;
import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.Refusal;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Reading;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Commands;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.Scalars;
import io.dlproxy.rewriter.pattern.Changeset;
import io.dlproxy.rewriter.pattern.Planner;
import io.dlproxy.rewriter.print.PlanPrinter;
import io.dlproxy.rewriter.print.Syntax;
import io.dlproxy.rewriter.value.Conversion;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects a load's steps, and turns relations into the statements that every engine shares. */
final class Steps {
    private static final String ROWS = "dlproxy_rows";

    final Planner planner;
    final Scalars scalars;
    final Commands commands;
    private final Syntax syntax;
    private final List<Step> steps = new ArrayList<>();
    private final List<String> drops = new ArrayList<>();

    Steps(Dialect dialect) {
        this.planner = new Planner(dialect);
        this.scalars = planner.scalars;
        this.commands = dialect.commands();
        this.syntax = dialect.syntax();
    }

    Script script(String object) {
        return new Script(object, List.copyOf(steps), List.copyOf(drops), null);
    }

    /** The temporary tables stay for the query, until the next load on the connection drops them. */
    Script script(String object, Rel result) {
        return new Script(object, List.copyOf(steps), List.of(), select(result));
    }

    void add(Step step) {
        steps.add(step);
    }

    /** Always in one order, so that two loads cannot deadlock over their locks. */
    void lock(Collection<Table> tables) {
        tables.stream()
                .map(Table::name)
                .distinct()
                .sorted(Comparator.comparing(name -> Names.fold(name.schema() + "." + name.name())))
                .forEach(name -> commands.lock(name).forEach(sql -> add(new Step.Prepare(sql))));
    }

    Reading read(Table table, String alias) {
        return planner.algebra.read(table, alias);
    }

    /** A temporary table with the relation's rows; each of its fields becomes one of these columns. */
    Table stage(String purpose, Rel rel, List<Column> columns) {
        Table table = temporary(purpose, columns);
        Rel named = rel.select(IntStream.range(0, columns.size())
                .mapToObj(i -> Field.of(columns.get(i).name(), rel.fields().get(i)))
                .toList());
        fill(table, derived(named));
        return table;
    }

    private void fill(Table table, String query) {
        commands.createTemporary(name(table), definitions(table), query).forEach(sql -> add(new Step.Prepare(sql)));
    }

    private String definitions(Table table) {
        return table.columns().stream()
                .map(column -> syntax.quote(column.name()) + " " + commands.definition(column.type()) + " NULL")
                .collect(joining(", "));
    }

    Table define(String purpose, List<Column> columns) {
        Table table = temporary(purpose, columns);

        add(new Step.Prepare(commands.defineTemporary(name(table), definitions(table))));
        return table;
    }

    private Table temporary(String purpose, List<Column> columns) {
        Table table =
                new Table(commands.temporary("dlproxy_" + purpose + "_" + (drops.size() + 1)), columns, List.of());
        drops.add("DROP TABLE IF EXISTS " + name(table));
        add(new Step.Prepare(drops.get(drops.size() - 1)));
        return table;
    }

    static Column column(String name, ColumnType type) {
        return new Column(name, type, true, Column.Filling.INSERTED);
    }

    static Column intColumn(String name) {
        return column(name, new ColumnType(ColumnType.Kind.INTEGER, "int", "int", 10, 0, null));
    }

    /** Refuses the load if the relation has a row. The message is made of strings and text expressions. */
    void refuseAny(Rel rows, Object... message) {
        refuseAny(rows, planner.checks.text(message));
    }

    private void refuseAny(Rel rows, Expr message) {
        add(new Step.Check(
                select(rows.first(List.of()).as("offending").select(List.of(Field.of("problem", message))))));
    }

    /** Refuses the load if a value would be cut, rounded or lost on its way into the table. */
    void refuseMisfits(
            Rel rows, Table target, List<Conversion> conversions, Function<Column, Expr> values, boolean nullsToo) {
        List<Expr> misfits = new ArrayList<>();
        List<Expr> arms = new ArrayList<>();
        for (Conversion conversion : conversions) {
            Column column = conversion.stored();
            Expr value = values.apply(conversion.source());
            String place = target.name() + "." + column.name();
            if (nullsToo && !column.nullable() && conversion.source().nullable()) {
                misfits.add(isNull(value));
                arms.addAll(List.of(
                        isNull(value),
                        planner.checks.text("a row has no value for " + place
                                + ", which is NOT NULL. Allow NULL there, or correct the row.")));
            }
            if (conversion.mayLose()) {
                misfits.add(conversion.misfits(value));
                arms.addAll(List.of(
                        conversion.misfits(value),
                        planner.checks.text(
                                "the value ",
                                sql(
                                        "LEFT(",
                                        scalars.text(value, conversion.source().type()),
                                        ", 100)"),
                                " does not fit " + place + " " + column.type().declaration()
                                        + ". Widen the column, or correct the value.")));
            }
        }
        if (!misfits.isEmpty()) {
            arms.add(Exprs.NULL);
            refuseAny(rows.where(or(misfits)), when(arms));
        }
    }

    /** Refuses to delete more than a share of the live keys, of which it counts only as many as it must. */
    void refuseMassDelete(DataObject object, Options options, Table table, Rel deleted, Rel live) {
        String share = BigDecimal.valueOf(object.maxDeleteShare()).toPlainString();
        String deletes = "(SELECT COUNT(*) FROM " + derived(deleted.select(List.of())) + " AS deleted)";
        String enough = "(CAST(" + deletes + " / "
                + BigDecimal.valueOf(Math.max(object.maxDeleteShare(), 1e-6)).toPlainString() + " AS bigint) + 1)";
        String some = "SELECT " + (syntax.hasTop() ? "TOP " + enough + " " : "") + "1 AS one FROM "
                + derived(live.select(List.of())) + " AS live" + (syntax.hasTop() ? "" : " LIMIT " + enough);
        Table counts = temporary("share", List.of(intColumn("deleted"), intColumn("live")));
        fill(counts, "(SELECT " + deletes + " AS deleted, COUNT(*) AS live FROM (" + some + ") AS counted)");
        Reading row = read(counts, "counts");
        List<Field> both = row.get(counts.columns());
        ColumnType type = counts.columns().get(0).type();
        refuseAny(
                row.rel().where(not(options.forced()), lt(infix(both.get(1), " * " + share), both.get(0))),
                "this would delete ",
                scalars.text(both.get(0), type),
                " of the ",
                scalars.text(both.get(1), type),
                " live keys in " + table.name()
                        + ", which looks like a partial extract. If it is right, call again with force => true, or raise `maxDeleteShare:`.");
    }

    /** Counts the rows of a relation whose first field is one of {@link Changeset}'s kinds. */
    void count(Rel kinds) {
        String counts = IntStream.of(Changeset.NEW, Changeset.CHANGED, Changeset.DELETED)
                .mapToObj(kind -> "COALESCE(SUM(CASE WHEN kind = " + kind + " THEN 1 END), 0)")
                .collect(joining(", "));
        add(new Step.Count("SELECT " + counts + " FROM "
                + derived(kinds.select(List.of(Field.of("kind", kinds.fields().get(0))))) + " AS kinds"));
    }

    /** Inserts a row for each of {@code rows}; with a {@code place}, in that order, so that an identity follows it. */
    void insert(Table target, Rel rows, Map<Column, Expr> values, @Nullable Expr place) {
        for (Column column : target.columns()) {
            if (!column.nullable() && column.filling() == Column.Filling.INSERTED && !values.containsKey(column)) {
                throw Refusal.ofCatalog(target.name() + "." + column.name()
                        + " is NOT NULL, and this load has no value for it. Give the column a default, or allow NULL.");
            }
        }
        List<Field> fields = new ArrayList<>();
        values.forEach((column, value) -> fields.add(Field.of(column.name(), value)));
        Optional.ofNullable(place).ifPresent(order -> fields.add(Field.of("dlproxy_place", order)));
        String columns = names(values.keySet());
        add(new Step.Write("INSERT INTO " + name(target) + " (" + columns + ")\nSELECT " + columns + " FROM "
                + derived(rows.select(fields)) + " AS " + ROWS
                + (place == null ? "" : " ORDER BY " + syntax.quote("dlproxy_place"))));
    }

    /** Sets values in the target's rows whose {@code match} columns hold those values, which no two of {@code rows} share. */
    void update(Table target, Rel rows, Map<Column, Expr> match, Map<Column, Expr> values) {
        List<Field> fields = matchFields(match);
        values.forEach((column, value) -> fields.add(Field.of(column.name(), value)));
        String assignments = values.keySet().stream()
                .map(column -> syntax.quote(column.name()))
                .map(name -> name + " = " + ROWS + "." + name)
                .collect(joining(", "));
        add(new Step.Write("UPDATE " + name(target) + " SET " + assignments + "\nFROM " + derived(rows.select(fields))
                + " AS " + ROWS + "\nWHERE " + matches(target, match.keySet())));
    }

    void deleteAll(Table target) {
        add(new Step.Write("DELETE FROM " + name(target)));
    }

    /** Moves the rows whose {@code match} columns hold those values. */
    void move(Table from, Table to, List<Conversion> columns, Rel rows, Map<Column, Expr> match) {
        String condition = "EXISTS (SELECT 1 FROM " + derived(rows.select(matchFields(match))) + " AS " + ROWS
                + " WHERE " + matches(from, match.keySet()) + ")";
        commands.move(
                        name(from),
                        names(columns.stream().map(Conversion::source).toList()),
                        name(to),
                        names(columns.stream().map(Conversion::stored).toList()),
                        condition)
                .forEach(sql -> add(new Step.Write(sql)));
    }

    private static List<Field> matchFields(Map<Column, Expr> match) {
        List<Field> fields = new ArrayList<>();
        match.values().forEach(value -> fields.add(Field.of("dlproxy_key_" + fields.size(), value)));
        return fields;
    }

    private String matches(Table target, Collection<Column> columns) {
        List<String> terms = new ArrayList<>();
        columns.forEach(column -> terms.add(syntax.quote(target.name().name()) + "." + syntax.quote(column.name())
                + " = " + ROWS + "." + syntax.quote("dlproxy_key_" + terms.size())));
        return String.join(" AND ", terms);
    }

    static Map<Column, Expr> zip(List<Column> columns, List<? extends Expr> values) {
        Map<Column, Expr> map = new LinkedHashMap<>();
        columns.forEach(column -> map.put(column, values.get(map.size())));
        return map;
    }

    String select(Rel rel) {
        return "SELECT * FROM " + derived(rel) + " AS " + ROWS;
    }

    String name(Table table) {
        return table.name().format(syntax::quote);
    }

    private String names(Collection<Column> columns) {
        return columns.stream().map(column -> syntax.quote(column.name())).collect(joining(", "));
    }

    private String derived(Rel rel) {
        StringBuilder text = new StringBuilder();
        PlanPrinter.derivedTable(rel, syntax, "").appendTo(text, new ArrayList<>());
        return text.toString();
    }
}
