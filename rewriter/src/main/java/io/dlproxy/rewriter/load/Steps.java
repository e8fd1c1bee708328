package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.dialect.Commands;
import io.dlproxy.rewriter.dialect.Preconditions;
import io.dlproxy.rewriter.dialect.Preconditions.Use;
import io.dlproxy.rewriter.dialect.Scalars;
import io.dlproxy.rewriter.plan.Changeset;
import io.dlproxy.rewriter.plan.PlanBuilder;
import io.dlproxy.rewriter.print.PlanPrinter;
import io.dlproxy.rewriter.print.Syntax;
import io.dlproxy.rewriter.scan.Procedure;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects a load's steps, and keeps its temporary tables. */
final class Steps {
    static final String ROWS = "dlproxy_rows";

    /** The session's time zone while a load runs. */
    private static final String ZONE = "UTC";

    final PlanBuilder planner;
    final Scalars scalars;
    final Commands commands;
    final Syntax syntax;

    /** Whether the steps become a stored procedure. */
    final boolean stored;

    final LoadAssertions refuse = new LoadAssertions(this);
    final Writes write = new Writes(this);
    final Definitions definitions;
    final Preconditions preconditions;
    private final Commands.Settings settings;
    private final List<Step> steps = new ArrayList<>();
    private final List<String> drops = new ArrayList<>();

    Steps(PlanBuilder planner, Definitions definitions, boolean stored) throws SQLException {
        this.planner = planner;
        this.scalars = planner.scalars;
        this.commands = planner.dialect.commands();
        this.syntax = planner.dialect.syntax();
        this.stored = stored;
        this.definitions = definitions;
        this.preconditions = commands.preconditions(definitions);
        preconditions.requireLoads();
        this.settings = commands.settings(ZONE);
        String restoreQuery = settings.restoreQuery();
        steps.add(
                restoreQuery == null
                        ? new Step.Prepare(settings.pin())
                        : new Step.Configure(settings.pin(), restoreQuery));
    }

    Script script(String object) {
        return script(object, null);
    }

    /** A script whose result is that of a query. */
    Script script(String object, @Nullable String query) {
        return new Script(object, List.copyOf(steps), Rel.concat(drops, settings.restore()), query);
    }

    /**
     * Keeps the rows beyond the load's end, and gives the query for them. An earlier result may still be open, and
     * would fail if its table were dropped. So each set of columns has one table, which is refilled: PostgreSQL's cursors
     * read a snapshot, and SQL Server's copy rows that they have to sort.
     */
    String keep(Rel rows, List<Column> columns) {
        String definitions = definitions(columns);
        String name = "dlproxy_result_" + UUID.nameUUIDFromBytes(definitions.getBytes(UTF_8));
        Table table = new Table(commands.temporary(name.replace("-", "")), columns, List.of());
        add(new Step.Prepare(commands.defineTemporaryIfAbsent(name(table), definitions)));
        add(new Step.Prepare("DELETE FROM " + name(table)));
        write.insert(table, rows, zip(columns, rows.fields()), null);
        return "SELECT * FROM " + name(table) + " ORDER BY " + names(columns);
    }

    /** Refuses the load unless it sees all of these tables, and deletes nothing beyond them. */
    void require(List<Use> uses) throws SQLException {
        preconditions.queries(uses).forEach(query -> add(new Step.Check(query)));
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

    TableScan read(Table table, String alias) {
        return planner.algebra.read(table, alias);
    }

    /** A temporary table with the relation's rows; each of its fields becomes one of these columns. */
    Table stage(String purpose, Rel rel, List<Column> columns) {
        Table table = temporary(purpose, columns);
        Rel named = rel.select(IntStream.range(0, columns.size())
                .mapToObj(i -> Field.of(columns.get(i).name(), rel.fields().get(i)))
                .toList());
        commands.createTemporary(name(table), definitions(columns), derived(named))
                .forEach(sql -> add(new Step.Prepare(sql)));
        return table;
    }

    private String definitions(List<Column> columns) {
        return columns.stream()
                .map(column -> syntax.quote(column.name()) + " " + commands.definition(column.type()) + " NULL")
                .collect(joining(", "));
    }

    Table define(String purpose, List<Column> columns) {
        Table table = temporary(purpose, columns);

        add(new Step.Prepare(commands.defineTemporary(name(table), definitions(columns))));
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
        return column(name, ColumnType.INT);
    }

    /** Counts the rows of a relation whose first field is one of {@link Changeset}'s kinds. */
    void count(Rel kinds) {
        String counts = IntStream.of(Changeset.NEW, Changeset.CHANGED, Changeset.DELETED)
                .mapToObj(kind -> "COALESCE(SUM(CASE WHEN kind = " + kind + " THEN 1 ELSE 0 END), 0) AS "
                        + Names.fold(Procedure.RESULT.get(kind + 1)))
                .collect(joining(", "));
        add(new Step.Count("SELECT " + counts + " FROM "
                + derived(kinds.select(List.of(Field.of("kind", kinds.fields().get(0))))) + " AS kinds"));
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

    String names(Collection<Column> columns) {
        return columns.stream().map(column -> syntax.quote(column.name())).collect(joining(", "));
    }

    String derived(Rel rel) {
        return PlanPrinter.text(rel, syntax);
    }
}
