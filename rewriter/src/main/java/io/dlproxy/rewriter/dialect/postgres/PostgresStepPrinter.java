package io.dlproxy.rewriter.dialect.postgres;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Command;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.StepPrinter;
import io.dlproxy.rewriter.step.Step;
import java.util.List;
import java.util.function.Function;

final class PostgresStepPrinter extends StepPrinter {

    /** With row_security off, a query fails where a policy would filter its rows. */
    private static final String PINNED = """
            (VALUES ('TimeZone', %s), ('DateStyle', 'ISO'), ('IntervalStyle', 'postgres'), ('extra_float_digits', '1'),
              ('bytea_output', 'hex'), ('client_min_messages', 'warning'), ('row_security', 'off')) AS pinned (name, value)""";

    PostgresStepPrinter(Dialect dialect, Host host, Function<Rel, String> plans) {
        super(dialect, host, plans);
    }

    /** Local settings would last to the end of the caller's transaction, so the old values wait in settings of our own. */
    @Override
    protected Command pinSettings(String zone) {
        return new Command.Execute(discarding()
                + "set_config('dlproxy.' || name, current_setting(name), true), set_config(name, value, true)\nFROM "
                + PINNED.formatted(syntax.literal(zone)));
    }

    @Override
    protected List<Command> restoreSettings(String zone) {
        return execute("DO $$BEGIN PERFORM set_config(name, current_setting('dlproxy.' || name), true),"
                + " set_config('dlproxy.' || name, '', true)\nFROM " + PINNED.formatted(syntax.literal(zone))
                + "\nWHERE current_setting('dlproxy.' || name, true) <> ''; END$$");
    }

    /** An advisory lock needs no right beyond those of the load, and keeps no reader waiting. */
    @Override
    protected List<Command> lock(TableName table) {
        return execute(discarding() + "pg_advisory_xact_lock(hashtext('dlproxy'), CAST(CAST(CAST("
                + syntax.literal(table.format(syntax::quote)) + " AS regclass) AS oid) AS int))");
    }

    /** Autovacuum gathers no statistics on temporary tables. */
    @Override
    protected List<Command> stage(Table table, String query) {
        return Rel.concat(super.stage(table, query), execute("ANALYZE " + name(table)));
    }

    @Override
    protected List<Command> insert(Step.Insert step) {
        return fillsIdentity(step)
                ? List.of(new Command.Write(
                        insertInto(step.target(), step.columns(), "OVERRIDING SYSTEM VALUE " + insertedRows(step))))
                : super.insert(step);
    }

    @Override
    protected List<Command> beginDelete(Step.BeginDelete step) {
        List<Column> columns = step.target().columns();
        return List.of(
                new Command.Write("WITH moved AS (DELETE FROM " + name(step.target()) + " WHERE " + condition(step)
                        + " RETURNING " + names(columns) + ")\n"
                        + insertInto(step.copy(), columns, "SELECT * FROM moved")),
                new Command.Execute("ANALYZE " + name(step.copy())));
    }

    @Override
    protected List<Command> perform(String query) {
        return execute(discarding() + "* FROM (" + query + ") AS performed");
    }

    /** The start of a query whose result nothing reads, which PL/pgSQL must be told. */
    private String discarding() {
        return host == Host.STORED_PROCEDURE ? "PERFORM " : "SELECT ";
    }
}
