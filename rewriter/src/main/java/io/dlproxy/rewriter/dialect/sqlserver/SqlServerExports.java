package io.dlproxy.rewriter.dialect.sqlserver;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.dialect.Exports;
import io.dlproxy.rewriter.dialect.Scalars;
import io.dlproxy.rewriter.dialect.StepPrinter;
import io.dlproxy.rewriter.print.Syntax;
import io.dlproxy.rewriter.signature.Parameter;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.rewriter.step.Script;
import io.dlproxy.rewriter.step.Step;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

record SqlServerExports(Syntax syntax) implements Exports {
    private static final ColumnType INSTANT =
            new ColumnType(ColumnType.Kind.TIMESTAMP_TZ, "datetimeoffset", "datetimeoffset", 0, 7, null);

    private static final ColumnType VARIANT =
            new ColumnType(ColumnType.Kind.OTHER, "sql_variant", "sql_variant", 0, 0, null);

    /**
     * No CATCH runs when the client gives up; XACT_ABORT then ends a transaction that is the procedure's own. A check
     * inside a query fails as a conversion, error 245, which quotes our message.
     */
    private static final String BODY = """
        SET NOCOUNT ON;
        SET ROWCOUNT 0;
        DECLARE @new_rows bigint = 0, @changed_rows bigint = 0, @deleted_rows bigint = 0, @problem nvarchar(2048), @outer int = @@TRANCOUNT,
          @dlproxy_started datetime2 = SYSUTCDATETIME(), @dlproxy_message nvarchar(4000), @dlproxy_state nvarchar(20);
        IF @outer = 0
        BEGIN
          SET XACT_ABORT ON;
          SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
          BEGIN TRANSACTION;
        END
        ELSE
        BEGIN
          IF EXISTS (SELECT 1 FROM sys.dm_exec_sessions WHERE session_id = @@SPID AND transaction_isolation_level = 5)
            THROW 50000, N'dlproxy: a load cannot run in a transaction that reads a snapshot. Use READ COMMITTED. Error code 71001.', 1;
          SAVE TRANSACTION dlproxy_load;
        END;
        BEGIN TRY

        %s

        IF @outer = 0 COMMIT TRANSACTION;
        END TRY
        BEGIN CATCH
          IF @outer > 0 AND XACT_STATE() = 1 ROLLBACK TRANSACTION dlproxy_load;
          ELSE IF @outer = 0 AND XACT_STATE() <> 0 ROLLBACK TRANSACTION;
          SELECT @dlproxy_message = ERROR_MESSAGE(), @dlproxy_state = CAST(ERROR_NUMBER() AS nvarchar(20)), @problem = NULL;
          IF @dlproxy_state = N'245' AND CHARINDEX(N'dlproxy: ', @dlproxy_message) > 0
          BEGIN
            SET @dlproxy_message = SUBSTRING(@dlproxy_message, CHARINDEX(N'dlproxy: ', @dlproxy_message), 2048);
            SET @dlproxy_message = LEFT(@dlproxy_message, CHARINDEX(N''' to data type', @dlproxy_message + N''' to data type') - 1);
            SET @problem = REPLACE(@dlproxy_message, N'%%', N'%%%%');
          END;
          IF XACT_STATE() <> -1
          BEGIN TRY
        %s;
          END TRY
          BEGIN CATCH
            SET @dlproxy_state = NULL; -- the load's own error matters more
          END CATCH;
          IF @problem IS NOT NULL THROW 50000, @problem, 1;
          THROW;
        END CATCH;
        SELECT %s AS [OBJECT], @new_rows AS NEW_ROWS, @changed_rows AS CHANGED_ROWS, @deleted_rows AS DELETED_ROWS;""";

    @Override
    public String existing() {
        return """
            SELECT o.name, m.definition FROM sys.objects o LEFT JOIN sys.sql_modules m ON m.object_id = o.object_id
            WHERE o.schema_id = SCHEMA_ID(N'dlproxy')""";
    }

    @Override
    public String variable(String name, int position) {
        return "@" + name;
    }

    @Override
    public List<String> view(Slot slot, String query, boolean asReader) {
        return define("VIEW", slot, "", query);
    }

    /** A datetime2 would drop an offset. A datetimeoffset takes a moment without one for UTC. A sql_variant keeps either. */
    @Override
    public ColumnType momentType(Scalars scalars, Clock clock) {
        return clock.isUtc() ? INSTANT : VARIANT;
    }

    @Override
    public List<String> function(Slot slot, List<FunctionParameter> parameters, List<Column> columns, String query) {
        String list = parameters.stream()
                .map(parameter -> "@" + parameter.name() + " "
                        + parameter.type().declaration() + (parameter.optional() ? " = NULL" : ""))
                .collect(joining(", "));
        return define("FUNCTION", slot, " (" + list + ") RETURNS TABLE", "RETURN " + query);
    }

    @Override
    public List<String> procedure(
            Slot slot, List<ColumnType> key, Signature signature, Script script, StepPrinter printer) {
        String steps = script.allSteps().stream()
                .flatMap(step -> statements(step, printer).stream())
                .collect(joining(";\n\n", "", ";"));
        return define(
                "PROCEDURE",
                slot,
                Stream.concat(
                                IntStream.range(0, key.size())
                                        .mapToObj(i -> " @" + Exports.keyPart(i) + " "
                                                + key.get(i).declaration()),
                                signature.parameters().stream()
                                        .map(option -> " @" + option.name() + " " + declaration(option.type())))
                        .collect(joining(",")),
                "BEGIN\n"
                        + BODY.formatted(
                                steps,
                                String.join(";\n", printer.statements(requireNonNull(script.onFailure()))),
                                syntax.literal(script.object()))
                        + "\nEND");
    }

    @Override
    public String local(String name) {
        return "@" + name;
    }

    /** A parameter of the column's own type would be cut or rounded to it in silence, and so mean another key. */
    @Override
    public ColumnType keyPartType(ColumnType column) {
        return SqlServerTypes.string(
                column.kind() == ColumnType.Kind.BINARY ? "varbinary" : "nvarchar", ColumnType.UNBOUNDED, null);
    }

    /** An integer is declared as text, so that a column of text ids can be filled too. */
    private static String declaration(Parameter.Type option) {
        return switch (option) {
            case BOOLEAN -> "bit = 0";
            case INTEGER, TEXT, INTERVAL -> "nvarchar(4000) = NULL";
            case VALID_TIME, TRANSACTION_TIME -> "sql_variant = NULL";
        };
    }

    private static List<String> statements(Step step, StepPrinter printer) {
        if (step instanceof Step.Check check) {
            // THROW reads % as the start of a format.
            return List.of("SELECT @problem = REPLACE(COALESCE(problem, N''), N'%', N'%%') FROM ("
                    + printer.query(check) + ") AS checked;\nIF @problem IS NOT NULL THROW 50000, @problem, 1");
        }
        if (step instanceof Step.Log log) {
            return List.of(printer.log(log, count -> "@" + Names.fold(count), Duration.ZERO));
        }
        if (step instanceof Step.Count count) {
            return List.of(Script.COUNTS.stream()
                    .map(name -> "@%1$s = @%1$s + %1$s".formatted(Names.fold(name)))
                    .collect(joining(", ", "SELECT ", " FROM (" + printer.query(count) + ") AS counted")));
        }
        return printer.statements(step);
    }

    /** ALTER keeps the grants. CREATE OR ALTER would need a service pack of SQL Server 2016. */
    private List<String> define(String kind, Slot slot, String signature, String body) {
        String name = syntax.literal(slot.name());
        return List.of("DECLARE @definition nvarchar(max) = "
                + syntax.literal(kind + " " + slot.name() + signature + " AS\n/* " + slot.mark() + " */\n" + body)
                + ";\nIF OBJECT_ID(" + name + ") IS NULL EXEC(N'CREATE ' + @definition);\n"
                + "ELSE IF CHARINDEX(" + syntax.literal(slot.mark()) + ", COALESCE(OBJECT_DEFINITION(OBJECT_ID("
                + name + ")), N'')) = 0 EXEC(N'ALTER ' + @definition)");
    }

    /** sqlcmd has QUOTED_IDENTIFIER off, and a view or routine keeps both settings as they were when it was created. */
    @Override
    public List<String> preamble() {
        return List.of("SET QUOTED_IDENTIFIER ON;\nSET ANSI_NULLS ON");
    }

    @Override
    public String terminator() {
        return ";\nGO";
    }
}
