package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.predicate;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.string;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.DateTimes;
import io.dlproxy.rewriter.dialect.Exports;
import io.dlproxy.rewriter.step.Script;
import io.dlproxy.rewriter.step.Step;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The log's row for a run that has failed and been rolled back. A message that may quote the data is left out. */
public final class FailureLog {
    private static final String LEFT_OUT = " The message is not logged, as it may quote the data.";

    private FailureLog() {}

    /** A script that writes the row. Empty if there is no log to write it to. */
    public static Optional<Script> script(
            LoadContext context,
            @Nullable DataObject object,
            String name,
            TableName declared,
            SQLException error,
            Duration elapsed)
            throws SQLException {
        Optional<TableName> found =
                context.binder().definitions().table(declared).map(Table::name);
        OwnSchema schema = LoadLog.schema(context, object, found.orElse(declared));
        if (found.isPresent() ? !schema.isAvailable() : !schema.hasLog()) {
            return Optional.empty();
        }
        ScriptBuilder steps = new ScriptBuilder(context, Clock.UTC);
        schema.requireLog(LogTable.of(steps.dialect, schema.log()).table());
        DateTimes time = steps.scalars.dateTimes();
        // Only what the row could hold is sent.
        String message = ErrorCode.of(error.getErrorCode())
                .map(code -> (code.mayQuoteData() ? "" : error.getMessage()) + code.suffix())
                .orElse("");
        Step.Action row = row(
                steps,
                schema,
                name,
                found.orElse(declared),
                time.plus(time.statementTime(Clock.UTC), Duration.ofMillis(-elapsed.toMillis())),
                elapsed,
                string(message),
                string((error.getSQLState() == null ? "" : error.getSQLState() + " ") + error.getErrorCode()));
        return Optional.of(new Script(name, schema.setup(), List.of(row), List.of(), null, null));
    }

    /** For a stored procedure's handler, which has the error in variables. */
    static Step.Action ofVariables(ScriptBuilder steps, OwnSchema schema, String object, TableName subject) {
        Exports exports = steps.dialect.exports();
        return row(
                steps,
                schema,
                object,
                subject,
                sql(exports.local(Exports.STARTED)),
                Duration.ZERO,
                sql(exports.local(Exports.MESSAGE)),
                sql(exports.local(Exports.STATE)));
    }

    /** {@code message} ends with its code if it is ours, and {@code state} is the engine's own code for the error. */
    private static Step.Action row(
            ScriptBuilder steps,
            OwnSchema schema,
            String object,
            TableName subject,
            Expr started,
            Duration elapsed,
            Expr message,
            Expr state) {
        Field code = Field.of("code", codeOf(message));
        List<Expr> texts = new ArrayList<>(List.of(
                isNull(code),
                steps.scalars
                        .strings()
                        .concat(List.of(string("The database raised the error "), state, string("." + LEFT_OUT)), 0)));
        for (ErrorCode quoting :
                Stream.of(ErrorCode.values()).filter(ErrorCode::mayQuoteData).toList()) {
            texts.addAll(List.of(eq(code, number(quoting.number())), string(quoting.name() + "." + LEFT_OUT)));
        }
        texts.add(sql("LEFT(", message, ", " + LogTable.TEXT_LENGTH / 2 + ")"));
        Map<String, Expr> values = LoadLog.identity(steps.context, object, subject, LogTable.FAILED);

        values.put(LogTable.ERROR_CODE, code);
        values.put(LogTable.ERROR, when(texts));
        Field start = Field.of(LogTable.STARTED_AT, started);
        values.put(Step.Log.ENDED_AT, sql(steps.dialect.ownTables().now(elapsed)));
        Script.COUNTS.forEach(count -> values.put(Names.fold(count), number(0)));
        Rel row = steps.oneRow().select(List.of(code, start)).as("failure");
        values.put(LogTable.STARTED_AT, start);
        return new Step.InsertNumbered(
                LogTable.of(steps.dialect, schema.log()).inserting(row, values), LogTable.LOAD_ID, schema.sequence());
    }

    private static Expr codeOf(Expr message) {
        List<Expr> arms = new ArrayList<>();
        for (ErrorCode code : ErrorCode.values()) {
            arms.addAll(List.of(predicate(message, " LIKE ", string("%" + code.suffix())), number(code.number())));
        }
        arms.add(Exprs.NULL);
        return when(arms);
    }
}
