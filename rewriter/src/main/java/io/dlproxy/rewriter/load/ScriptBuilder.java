package io.dlproxy.rewriter.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.ddl.Evolution;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.Preconditions;
import io.dlproxy.rewriter.dialect.Preconditions.Use;
import io.dlproxy.rewriter.dialect.Scalars;
import io.dlproxy.rewriter.dialect.Transactions.ReadConsistency;
import io.dlproxy.rewriter.plan.PlanBuilder;
import io.dlproxy.rewriter.print.Syntax;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.rewriter.step.Script;
import io.dlproxy.rewriter.step.Setup;
import io.dlproxy.rewriter.step.Step;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects a load's steps, and keeps track of its temporary tables. */
public final class ScriptBuilder {
    private static final Step.PinSettings SETTINGS = new Step.PinSettings("UTC");

    public final PlanBuilder planner;
    public final Binder binder;
    public final Options options;
    public final Preconditions preconditions;
    public final LoadAssertions refuse = new LoadAssertions(this);
    public final Writes write = new Writes(this);
    final Dialect dialect;
    final Scalars scalars;
    final boolean stored;
    final LoadContext context;

    private final List<Step> steps = new ArrayList<>(List.of(SETTINGS));
    private final List<Step.Action> drops = new ArrayList<>();
    private @Nullable LoadLog log;

    /** Timestamps without a zone are in {@code clock}. */
    public ScriptBuilder(LoadContext context, Clock clock) throws SQLException {
        this.context = context;
        this.dialect = context.dialect();
        this.binder = context.binder();
        this.options = context.options();
        this.stored = context.stored();
        this.planner = new PlanBuilder(dialect, clock);
        this.scalars = planner.scalars;
        this.preconditions = dialect.preconditions(binder.definitions());
        preconditions.requireLoads();
    }

    /** A script whose result is the row of counts. */
    public Script build(String object) {
        return script(object, null);
    }

    /**
     * A script whose result is these rows, kept beyond its end. An earlier result may still be open, and would fail if
     * its table were dropped. So each set of columns has one table, which is refilled: PostgreSQL's cursors read a
     * snapshot, and SQL Server's copy rows that they have to sort.
     */
    public Script build(String object, Rel rows, List<Column> columns) {
        String name =
                "dlproxy_result_" + UUID.nameUUIDFromBytes(columns.toString().getBytes(UTF_8));
        Table table = new Table(dialect.ddl().temporary(name.replace("-", "")), columns, List.of());
        add(new Step.ReuseTemporary(table));
        write.insert(table, rows, zip(columns, rows.fields()), null);
        Syntax syntax = dialect.syntax();
        return script(
                object,
                "SELECT * FROM " + table.name().format(syntax::quote) + " ORDER BY "
                        + columns.stream()
                                .map(column -> syntax.quote(column.name()))
                                .collect(joining(", ")));
    }

    private Script script(String object, @Nullable String query) {
        List<Step.Action> cleanUp = Rel.concat(drops, List.of(new Step.RestoreSettings(SETTINGS)));
        if (log == null) {
            return new Script(object, Setup.NONE, List.copyOf(steps), cleanUp, query, null);
        }
        return new Script(
                object,
                log.schema.setup(),
                Rel.concat(steps, List.of(log.done(object))),
                cleanUp,
                query,
                stored ? log.failed(object) : null);
    }

    public void add(Step step) {
        steps.add(step);
    }

    /**
     * Locks the tables, always in one order so that two loads cannot deadlock. Then it opens the run's log, under the first table's name.
     */
    void lock(@Nullable DataObject object, List<Table> tables) throws SQLException {
        Evolution evolution = context.evolution();
        if (evolution != null) {
            evolution.creates().forEach(sql -> add(new Step.Define(sql))); // only a table that exists has a lock
        }
        tables.stream()
                .map(Table::name)
                .distinct()
                .sorted(Comparator.comparing(name -> Names.fold(name.schema() + "." + name.name())))
                .forEach(name -> add(new Step.Lock(name)));
        log = LoadLog.open(this, object, tables.get(0).name()).orElse(null);
        if (evolution != null) {
            evolution.staleness().ifPresent(query -> add(new Step.Precondition(query)));
            evolution.alters().forEach(sql -> add(new Step.Define(sql)));
            log().ifPresent(run -> evolution.notes().forEach(run::note));
        }
    }

    /** Empty before {@link #lock}, and if there is no log and the login may not create one. */
    public Optional<LoadLog> log() {
        return Optional.ofNullable(log);
    }

    /** For work that must not go unrecorded. */
    public LoadLog requireLog() {
        return log().orElseThrow(() -> OwnSchema.missing(new TableName(null, Signature.SCHEMA, "load_log")));
    }

    /** One row without columns. */
    public Rel oneRow() {
        return planner.algebra.integers("(SELECT 1 AS one)", "once", "one").select(List.of());
    }

    /** Refuses the load unless it sees all of these tables, and deletes nothing beyond them. */
    public void require(List<Use> uses) throws SQLException {
        preconditions.queries(uses).forEach(query -> add(new Step.Precondition(query)));
        for (Use use : uses) {
            if (use.table().filter() != null) {
                add(new Step.Precondition(Preconditions.filterBinds(use.table(), dialect.syntax())));
            }
        }
    }

    ReadConsistency readConsistency() {
        return dialect.transactions().readConsistency();
    }

    public TableScan read(Table table, String alias) {
        return planner.algebra.read(table, alias);
    }

    /** A temporary table with the relation's rows; each of its fields becomes one of these columns. */
    public Table stage(String purpose, Rel rel, List<Column> columns) {
        Table table = temporary(purpose, columns);
        add(new Step.Stage(
                table,
                rel.select(IntStream.range(0, columns.size())
                        .mapToObj(i ->
                                Field.of(columns.get(i).name(), rel.fields().get(i)))
                        .toList())));
        return table;
    }

    Table createTemporary(String purpose, List<Column> columns) {
        Table table = temporary(purpose, columns);
        add(new Step.CreateTemporary(table));
        return table;
    }

    private Table temporary(String purpose, List<Column> columns) {
        Table table =
                new Table(dialect.ddl().temporary("dlproxy_" + purpose + "_" + (drops.size() + 1)), columns, List.of());
        Step.Action drop = new Step.DropTemporary(table);
        drops.add(drop);
        add(drop);
        return table;
    }

    /** Counts each row as one of {@link Changeset}'s kinds. */
    public void count(Rel rows, Expr kind) {
        add(new Step.Count(rows.select(List.of(Field.of("kind", kind)))));
    }

    public static Column column(String name, ColumnType type) {
        return new Column(name, type, true, Column.Filling.INSERTED);
    }

    static Column intColumn(String name) {
        return column(name, ColumnType.INT);
    }

    public static Map<Column, Expr> zip(List<Column> columns, List<? extends Expr> values) {
        Map<Column, Expr> map = new LinkedHashMap<>();
        columns.forEach(column -> map.put(column, values.get(map.size())));
        return map;
    }
}
