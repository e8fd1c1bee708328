package io.dlproxy.rewriter.dialect.duckdb;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Command;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.StepPrinter;
import io.dlproxy.rewriter.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * In DuckDB 1.5.6, a write of no rows hides those of a large INSERT that follows in its transaction, until a checkpoint.
 * So each write runs only if it has a row.
 */
final class DuckDbStepPrinter extends StepPrinter {
    DuckDbStepPrinter(Dialect dialect, Host host, Function<Rel, String> plans) {
        super(dialect, host, plans);
    }

    /** The calendar defaults to that of the machine's locale. */
    @Override
    protected Command pinSettings(String zone) {
        return new Command.Configure(
                "SET SESSION TimeZone = " + syntax.literal(zone) + "; SET SESSION Calendar = 'gregorian'",
                """
                SELECT format('SET SESSION TimeZone = ''{}''; SET SESSION Calendar = ''{}''', zone, calendar)
                FROM (SELECT current_setting('TimeZone') AS zone, current_setting('Calendar') AS calendar)
                WHERE zone NOT IN (%1$s, 'Etc/' || %1$s) OR calendar <> 'gregorian'""".formatted(syntax.literal(zone)));
    }

    /** DuckDB has no locks, but of two overlapping transactions that create one name, the second fails. */
    @Override
    protected List<Command> lock(TableName table) {
        String marker =
                DuckDbDdl.sibling(table, "dlproxy is loading " + table.name()).format(syntax::quote);
        return execute("CREATE VIEW " + marker + " AS SELECT 1", "DROP VIEW " + marker);
    }

    @Override
    protected List<Command> insert(Step.Insert step) {
        return host == Host.CALLERS_TRANSACTION
                ? insertFirstRowApart(step)
                : onlyIfAny(step.rows(), super.insert(step));
    }

    /** The caller may have sent an empty INSERT. A row inserted by itself undoes the harm of that. */
    private List<Command> insertFirstRowApart(Step.Insert step) {
        String numbered = ddl.temporary("dlproxy_numbered").format(syntax::quote);
        List<Command> commands = new ArrayList<>(execute("CREATE OR REPLACE TEMPORARY TABLE " + numbered
                + " AS SELECT *, row_number() OVER () AS dlproxy_number FROM (" + insertedRows(step) + ")"));
        for (String part : List.of("= 1", "> 1")) {
            String rows = "SELECT " + names(step.columns()) + " FROM " + numbered + " WHERE dlproxy_number " + part;
            commands.add(new Command.Write(insertInto(step.target(), step.columns(), rows), rows + " LIMIT 1"));
        }
        commands.addAll(execute("DROP TABLE " + numbered));
        return commands;
    }

    @Override
    protected List<Command> update(Step.Update step) {
        return onlyIfAny(step.match().rows(), super.update(step));
    }

    @Override
    protected List<Command> delete(Step.Delete step) {
        return onlyIfAny(step.match().rows(), super.delete(step));
    }

    /** A transaction reads one snapshot, so a later DELETE meets the same rows. Until then, a refusal has nothing to undo. */
    @Override
    protected List<Command> beginDelete(Step.BeginDelete step) {
        List<Column> columns = step.target().columns();
        return execute(insertInto(
                step.copy(),
                columns,
                "SELECT " + names(columns) + " FROM " + name(step.target()) + " WHERE " + condition(step)));
    }

    /**
     * An UPDATE that changes nothing comes first, as it fails if another transaction has changed one of the rows since
     * our snapshot. DELETE notices that only of columns in an index.
     */
    @Override
    protected List<Command> finishDelete(Step.BeginDelete step) {
        Table table = step.target();
        String assignments = table.columns().stream()
                .filter(Column::takesValue)
                .filter(column -> table.indexes().stream()
                        .noneMatch(index -> index.columns().contains(column)))
                .map(column -> "%1$s = %1$s".formatted(syntax.quote(column.name())))
                .collect(joining(", "));
        String where = " WHERE " + condition(step);
        String any = "SELECT 1 FROM " + name(step.copy()) + " LIMIT 1";
        Command delete = new Command.Write("DELETE FROM " + name(table) + where, any);
        return assignments.isEmpty()
                ? List.of(delete)
                : List.of(new Command.Write("UPDATE " + name(table) + " SET " + assignments + where, any), delete);
    }

    private List<Command> onlyIfAny(Rel rows, List<Command> writes) {
        String any = select(rows.select(List.of()).first(List.of()));
        return writes.stream()
                .<Command>map(write -> new Command.Write(write.sql(), any))
                .toList();
    }
}
