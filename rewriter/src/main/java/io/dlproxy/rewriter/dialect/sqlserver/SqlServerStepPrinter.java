package io.dlproxy.rewriter.dialect.sqlserver;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.Names;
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

final class SqlServerStepPrinter extends StepPrinter {
    SqlServerStepPrinter(Dialect dialect, Host host, Function<Rel, String> plans) {
        super(dialect, host, plans);
    }

    /**
     * No session has a time zone. A procedure's settings end with it. SET LANGUAGE sends a notice.
     * The numbers are each option's bit in @@OPTIONS.
     */
    @Override
    protected Command pinSettings(String zone) {
        return new Command.Configure(
                "IF @@LANGUAGE <> N'us_english' SET LANGUAGE us_english;\nSET DATEFORMAT mdy; SET DATEFIRST 7;\n"
                        + "SET ANSI_WARNINGS, ANSI_PADDING, ANSI_NULLS, CONCAT_NULL_YIELDS_NULL ON; SET NUMERIC_ROUNDABORT OFF",
                """
                SELECT CONCAT(N'SET LANGUAGE ', QUOTENAME(@@LANGUAGE), N'; SET DATEFORMAT ', date_format, N'; SET DATEFIRST ', @@DATEFIRST,
                  IIF(@@OPTIONS & 8 = 0, N'; SET ANSI_WARNINGS OFF', N''), IIF(@@OPTIONS & 16 = 0, N'; SET ANSI_PADDING OFF', N''),
                  IIF(@@OPTIONS & 32 = 0, N'; SET ANSI_NULLS OFF', N''), IIF(@@OPTIONS & 4096 = 0, N'; SET CONCAT_NULL_YIELDS_NULL OFF', N''),
                  IIF(@@OPTIONS & 8192 = 0, N'', N'; SET NUMERIC_ROUNDABORT ON'))
                FROM sys.dm_exec_sessions
                WHERE session_id = @@SPID AND (@@LANGUAGE <> N'us_english' OR date_format <> N'mdy' OR @@DATEFIRST <> 7
                  OR @@OPTIONS & (8 + 16 + 32 + 4096 + 8192) <> 8 + 16 + 32 + 4096)""");
    }

    /** An application lock belongs to a database, so it is taken in the table's. */
    @Override
    protected List<Command> lock(TableName table) {
        String database = table.database() == null ? "" : syntax.quote(table.database()) + ".";
        String resource = syntax.literal(Names.fold("dlproxy " + table.schema() + "." + table.name()));
        String lock = "DECLARE @granted int;\nEXEC @granted = " + database + "sys.sp_getapplock @Resource = " + resource
                + ", @LockMode = 'Exclusive';\n"
                + "IF @granted < 0 THROW 50000, "
                + syntax.literal(ErrorCode.CONCURRENT_CHANGE.raised(
                        "another load holds this table. Try again when it has ended."))
                + ", 1;";
        // A variable can be declared only once in a procedure.
        return execute(host == Host.STORED_PROCEDURE ? dynamic(lock) : lock);
    }

    /** Not SELECT INTO, which would copy a column's IDENTITY. TABLOCK lets the insert run in parallel. */
    @Override
    protected List<Command> stage(Table table, String query) {
        return execute(
                createTemporary(table),
                "INSERT INTO " + name(table) + " WITH (TABLOCK)\nSELECT * FROM " + query + " AS staged");
    }

    @Override
    protected String createTemporary(Table table) {
        return "CREATE TABLE " + definition(table);
    }

    @Override
    protected String createTemporaryIfAbsent(Table table) {
        return "IF OBJECT_ID(" + syntax.literal("tempdb.." + name(table)) + ") IS NULL " + createTemporary(table);
    }

    /** IDENTITY_INSERT ends with its EXEC or its procedure, also if that fails. EXEC would not see a procedure's variables. */
    @Override
    protected List<Command> insert(Step.Insert step) {
        if (!fillsIdentity(step)) {
            return super.insert(step);
        }
        String set = "SET IDENTITY_INSERT " + name(step.target());
        String insert = set + " ON;\n" + insertInto(step.target(), step.columns(), insertedRows(step));
        return List.of(
                new Command.Write(host == Host.STORED_PROCEDURE ? insert + ";\n" + set + " OFF" : dynamic(insert)));
    }

    @Override
    protected List<Command> beginDelete(Step.BeginDelete step) {
        List<Column> columns = step.target().columns();
        String deleted = columns.stream()
                .map(column -> "deleted." + syntax.quote(column.name()))
                .collect(joining(", "));
        return List.of(new Command.Write("DELETE FROM " + name(step.target()) + "\nOUTPUT " + deleted + " INTO "
                + name(step.copy()) + " (" + names(columns) + ")\nWHERE " + condition(step)));
    }

    private String dynamic(String sql) {
        return "EXEC(" + syntax.literal(sql) + ")";
    }
}
