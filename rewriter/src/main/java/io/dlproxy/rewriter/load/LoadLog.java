package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.isAnyOf;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.ne;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.string;
import static io.dlproxy.rewriter.load.LogTable.LOAD_ID;
import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.step.Step;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run's row in {@code dlproxy.load_log}. The run takes its id first, and writes the row last, so that it locks none. */
public final class LoadLog {
    /** The procedures that an undo takes back. */
    private static final List<String> LOADS = List.of("LOAD", "LOAD_LANDING", "LOAD_PSA");

    final OwnSchema schema;
    final LogTable log;
    private final ScriptBuilder steps;
    private final TableName subject;
    private final Map<String, Expr> values = new LinkedHashMap<>();
    private final Set<Rel> sources = new LinkedHashSet<>();
    private final List<String> notes = new ArrayList<>();
    private final Table run;

    /** One row, with the run's id. */
    public record Id(Rel rel, Field value) {}

    /** Empty if there is no log, and the login may not create one. */
    static Optional<LoadLog> open(ScriptBuilder steps, @Nullable DataObject object, TableName written)
            throws SQLException {
        OwnSchema schema = schema(steps.context, object, written);
        return schema.isAvailable() ? Optional.of(new LoadLog(steps, schema, written)) : Optional.empty();
    }

    /** The log is in the PSA's database, if one transaction can write to that and to the run's table. */
    static OwnSchema schema(LoadContext context, @Nullable DataObject object, TableName written) throws SQLException {
        TableName psa = object == null ? null : object.psa();
        boolean atPsa = psa != null && context.dialect().transactions().canWriteBoth(psa, written);
        return new OwnSchema(context, (atPsa ? requireNonNull(psa) : written).database(), written);
    }

    private LoadLog(ScriptBuilder steps, OwnSchema schema, TableName subject) {
        this.steps = steps;
        this.schema = schema;
        this.subject = subject;
        this.log = LogTable.of(steps.dialect, schema.log());
        schema.requireLog(log.table());
        TableScan format = steps.read(schema.format(), "format");
        steps.refuse.any(
                ErrorCode.OWN_TABLES_UNAVAILABLE,
                format.rel()
                        .where(lt(
                                number(OwnSchema.FORMAT), format.rel().fields().get(0))),
                "a later release of dlproxy has written " + schema.log() + ". Upgrade this one.");
        Column started = log.column(LogTable.STARTED_AT);
        this.run = steps.createTemporary("run", List.of(ScriptBuilder.column(LOAD_ID, LogTable.ID), started));
        Expr now = steps.scalars.dateTimes().statementTime(Clock.UTC);
        steps.add(new Step.InsertNumbered(
                Writes.inserting(run, steps.oneRow(), Map.of(started, now), null), LOAD_ID, schema.sequence()));
    }

    /** As an aggregate, so that a planner knows that it is one row. */
    public Id id() {
        TableScan row = steps.read(run, "run");
        Field id = row.get(run.columns().get(0));
        return new Id(row.rel().groupBy(List.of(), id).as("run_id"), id);
    }

    /** Adds a text to the row's {@code detail}. It must hold no business value. */
    public void note(String text) {
        notes.add(text);
    }

    /** Gives a column a value from a relation that has one row when the run ends. */
    void set(String column, Rel row, Expr value) {
        sources.add(row);
        values.put(column, value);
    }

    /** The done and undone loads of this run's table, and in {@code age} their place from the newest, which is 1. */
    record Loads(TableScan row, Field age) {}

    Loads loads() {
        TableScan row = steps.read(log.table(), "load_log");
        Field age = Field.of(
                "age",
                new Window(List.of(), List.of(new Order(row.get(log.column(LOAD_ID)), true, false))).rowNumber());
        Rel loads = row.rel()
                .where(
                        eq(row.get(log.column(LogTable.TABLE_NAME)), tableName(subject)),
                        isAnyOf(
                                row.get(log.column(LogTable.PROCEDURE)),
                                LOADS.stream().map(Exprs::string).toList()),
                        ne(row.get(log.column(LogTable.STATUS)), string(LogTable.FAILED)))
                .with(age)
                .as("loads");
        return new Loads(new TableScan(loads, row.fields()), age);
    }

    /** The step that writes the row. */
    Step.Log done(String object) {
        TableScan row = steps.read(run, "run");
        Field id = row.get(run.columns().get(0));
        Map<String, Expr> all = identity(steps.context, object, subject, LogTable.DONE);
        all.put(LOAD_ID, id);
        all.put(LogTable.STARTED_AT, row.get(run.columns().get(1)));
        if (!notes.isEmpty()) {
            String text = String.join("\n", notes);
            all.put(LogTable.DETAIL, string(text.substring(0, Math.min(text.length(), LogTable.TEXT_LENGTH))));
        }
        all.putAll(values);
        return new Step.Log(log.inserting(sources.stream().reduce(row.rel(), Rel::join), all));
    }

    /** The step by which a stored procedure logs its own failure. */
    Step.Action failed(String object) {
        return FailureLog.ofVariables(steps, schema, object, subject);
    }

    /** The values that say which run a row is. */
    static Map<String, Expr> identity(LoadContext context, String object, TableName subject, String status) {
        Map<String, Expr> values = new LinkedHashMap<>();
        Optional.ofNullable(context.options().runId()).ifPresent(id -> values.put(LogTable.RUN_ID, string(id)));
        values.put(LogTable.OBJECT, string(object));
        values.put(LogTable.PROCEDURE, string(context.procedure()));
        values.put(LogTable.STATUS, string(status));
        values.put(LogTable.LOGIN, sql(context.dialect().ownTables().login()));
        values.put(LogTable.TABLE_NAME, tableName(subject));
        return values;
    }

    static Expr tableName(TableName table) {
        return string(table.withoutDatabase().toString());
    }
}
