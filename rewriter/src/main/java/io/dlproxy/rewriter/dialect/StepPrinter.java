package io.dlproxy.rewriter.dialect;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.print.Syntax;
import io.dlproxy.rewriter.step.Script;
import io.dlproxy.rewriter.step.Step;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns the steps of a load into SQL. There is one operation for each kind, which an engine overrides where it differs. */
public abstract class StepPrinter {
    private static final String ROWS = "dlproxy_rows";

    protected final Syntax syntax;
    protected final Ddl ddl;
    protected final Host host;
    private final OwnTables ownTables;
    private final Function<Rel, String> plans;

    /** Where the SQL is to run. */
    public enum Host {
        OWN_TRANSACTION,
        /** A transaction that began before the load. */
        CALLERS_TRANSACTION,
        STORED_PROCEDURE
    }

    /** {@code plans} gives a plan's SQL, in parentheses. */
    protected StepPrinter(Dialect dialect, Host host, Function<Rel, String> plans) {
        this.syntax = dialect.syntax();
        this.ddl = dialect.ddl();
        this.host = host;
        this.ownTables = dialect.ownTables();
        this.plans = plans;
    }

    public final List<Command> commands(Step.Action step) {
        if (step instanceof Step.PinSettings pin) {
            return List.of(pinSettings(pin.zone()));
        } else if (step instanceof Step.RestoreSettings restore) {
            return restoreSettings(restore.pinned().zone());
        } else if (step instanceof Step.Lock lock) {
            return lock(lock.table());
        } else if (step instanceof Step.Stage stage) {
            return stage(stage.table(), derived(stage.rows()));
        } else if (step instanceof Step.CreateTemporary create) {
            return execute(createTemporary(create.table()));
        } else if (step instanceof Step.ReuseTemporary reuse) {
            return execute(createTemporaryIfAbsent(reuse.table()), "DELETE FROM " + name(reuse.table()));
        } else if (step instanceof Step.DropTemporary drop) {
            return execute("DROP TABLE IF EXISTS " + name(drop.table()));
        } else if (step instanceof Step.Insert insert) {
            return insert(insert);
        } else if (step instanceof Step.Update update) {
            return update(update);
        } else if (step instanceof Step.Delete delete) {
            return delete(delete);
        } else if (step instanceof Step.InsertNumbered numbered) {
            // It is an id that no rollback takes back, or the log's row for a rollback.
            return execute(
                    insertWith(numbered.row(), Map.of(numbered.column(), ownTables.nextValue(numbered.sequence()))));
        } else if (step instanceof Step.Define define) {
            return List.of(new Command.Write(define.sql()));
        } else if (step instanceof Step.BeginDelete delete) {
            return beginDelete(delete);
        } else if (step instanceof Step.FinishDelete delete) {
            return finishDelete(delete.begun());
        }
        return perform(((Step.Perform) step).query());
    }

    public final String query(Step.Query step) {
        if (step instanceof Step.Assert assertion) {
            return select(assertion.problems());
        } else if (step instanceof Step.Precondition precondition) {
            return precondition.query();
        } else if (step instanceof Step.Count count) {
            return count(count.kinds());
        }
        return select(((Step.TransferKeys) step).keys());
    }

    /** {@code counts} gives the SQL for each of {@link Script#COUNTS}. */
    public final String log(Step.Log step, UnaryOperator<String> counts, Duration elapsed) {
        Map<String, String> more = new LinkedHashMap<>(Map.of(Step.Log.ENDED_AT, ownTables.now(elapsed)));
        Script.COUNTS.forEach(count -> more.put(Names.fold(count), counts.apply(count)));
        return insertWith(step.row(), more);
    }

    /** The step's statements as text alone, with a {@code ?} for each count. */
    public final List<String> statements(Step step) {
        if (step instanceof Step.Log log) {
            return List.of(log(log, count -> "?", Duration.ZERO));
        }
        return step instanceof Step.Action action
                ? commands(action).stream().map(Command::sql).toList()
                : List.of(query((Step.Query) step));
    }

    /** The further values stand in the outermost SELECT, which is the only place where T-SQL allows a sequence. */
    private String insertWith(Step.Insert step, Map<String, String> more) {
        return "INSERT INTO " + name(step.target()) + " (" + names(step.columns()) + ", "
                + more.keySet().stream().map(syntax::quote).collect(joining(", ")) + ")\nSELECT "
                + names(step.columns()) + ", " + String.join(", ", more.values()) + " FROM " + aliased(step.rows());
    }

    protected abstract Command pinSettings(String zone);

    /** Nothing, where {@link #pinSettings} gives a {@link Command.Configure}. */
    protected List<Command> restoreSettings(String zone) {
        return List.of();
    }

    protected abstract List<Command> lock(TableName table);

    /** The query comes in parentheses. */
    protected List<Command> stage(Table table, String query) {
        return execute("CREATE TEMPORARY TABLE " + name(table) + " AS " + query);
    }

    protected String createTemporary(Table table) {
        return "CREATE TEMPORARY TABLE " + definition(table);
    }

    protected String createTemporaryIfAbsent(Table table) {
        return "CREATE TEMPORARY TABLE IF NOT EXISTS " + definition(table);
    }

    protected List<Command> insert(Step.Insert step) {
        return List.of(new Command.Write(insertInto(step.target(), step.columns(), insertedRows(step))));
    }

    protected List<Command> update(Step.Update step) {
        String assignment = step.ignoreNulls() ? "%1$s = COALESCE(%2$s.%1$s, %3$s.%1$s)" : "%1$s = %2$s.%1$s";
        String assignments = step.columns().stream()
                .map(column -> assignment.formatted(syntax.quote(column.name()), ROWS, qualifier(step.target())))
                .collect(joining(", "));
        return List.of(new Command.Write("UPDATE " + name(step.target()) + " SET " + assignments + "\nFROM "
                + aliased(step.match().rows()) + "\nWHERE "
                + matches(step.target(), step.match(), step.match().key().size())));
    }

    protected List<Command> delete(Step.Delete step) {
        return List.of(new Command.Write("DELETE FROM " + name(step.target()) + " WHERE "
                + exists(step.target(), step.match(), step.notNull())));
    }

    protected abstract List<Command> beginDelete(Step.BeginDelete step);

    /** Nothing, where {@link #beginDelete} has deleted the rows. */
    protected List<Command> finishDelete(Step.BeginDelete step) {
        return List.of();
    }

    protected List<Command> perform(String query) {
        return execute(query);
    }

    /** COUNT over a NULL would raise SQL Server's warning 8153. */
    private String count(Rel kinds) {
        return IntStream.range(0, Script.COUNTS.size())
                .mapToObj(kind -> "COALESCE(SUM(CASE WHEN kind = " + kind + " THEN 1 ELSE 0 END), 0) AS "
                        + Names.fold(Script.COUNTS.get(kind)))
                .collect(joining(", ", "SELECT ", " FROM " + derived(kinds) + " AS kinds"));
    }

    protected static List<Command> execute(String... statements) {
        return Stream.of(statements).<Command>map(Command.Execute::new).toList();
    }

    protected static boolean fillsIdentity(Step.Insert step) {
        return step.columns().stream().anyMatch(column -> column.filling() == Column.Filling.IDENTITY);
    }

    protected final String insertInto(Table table, List<Column> columns, String select) {
        return "INSERT INTO " + name(table) + " (" + names(columns) + ")\n" + select;
    }

    protected final String insertedRows(Step.Insert step) {
        return "SELECT " + names(step.columns()) + " FROM " + aliased(step.rows())
                + (step.order() == null ? "" : " ORDER BY " + syntax.quote(step.order()));
    }

    /** The condition that the rows to delete meet. */
    protected final String condition(Step.BeginDelete step) {
        Step.Match match = step.match();
        return match == null
                ? "1 = 1"
                : exists(step.target(), match, match.key().size());
    }

    private String exists(Table target, Step.Match match, int notNull) {
        return "EXISTS (SELECT 1 FROM " + aliased(match.rows()) + " WHERE " + matches(target, match, notNull) + ")";
    }

    private String matches(Table target, Step.Match match, int notNull) {
        return IntStream.range(0, match.key().size())
                .mapToObj(i -> (i < notNull ? "%s = %s" : "(%1$s = %2$s OR (%1$s IS NULL AND %2$s IS NULL))")
                        .formatted(
                                qualifier(target) + "."
                                        + syntax.quote(match.key().get(i).name()),
                                ROWS + "."
                                        + syntax.quote(
                                                match.rows().fields().get(i).name())))
                .collect(joining(" AND "));
    }

    /** The table's name and its columns, all of which allow NULL. */
    protected final String definition(Table table) {
        return table.columns().stream()
                .map(column -> syntax.quote(column.name()) + " " + ddl.definition(column.type()) + " NULL")
                .collect(joining(", ", name(table) + " (", ")"));
    }

    protected final String select(Rel rows) {
        return "SELECT * FROM " + aliased(rows);
    }

    protected final String name(Table table) {
        return table.name().format(syntax::quote);
    }

    protected final String names(List<Column> columns) {
        return columns.stream().map(column -> syntax.quote(column.name())).collect(joining(", "));
    }

    private String qualifier(Table table) {
        return syntax.quote(table.name().name());
    }

    private String aliased(Rel rows) {
        return derived(rows) + " AS " + ROWS;
    }

    private String derived(Rel rows) {
        return plans.apply(rows);
    }
}
