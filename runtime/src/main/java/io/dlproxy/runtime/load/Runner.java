package io.dlproxy.runtime.load;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.load.Script;
import io.dlproxy.rewriter.load.Step;
import io.dlproxy.rewriter.print.Syntax;
import io.dlproxy.rewriter.scan.Procedure;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Runs one script on the real connection, with statements of its own, which no row limit of the caller's reaches. */
public final class Runner {
    private final Connection connection;
    private final Dialect dialect;
    private final Catalog catalog;
    private final long deadline;
    private final long[] counts = new long[3];
    private volatile @Nullable Statement running;
    private volatile boolean cancelled;
    private List<String> restoreSettings = List.of();
    private boolean undoing;
    private boolean written;

    /** What a procedure did: the query that gives its result, and the number of rows that it wrote. */
    public record Outcome(String query, long rows) {}

    /** A timeout of 0 is none. */
    public Runner(Connection connection, Dialect dialect, Catalog catalog, int timeoutSeconds) {
        this.connection = connection;
        this.dialect = dialect;
        this.catalog = catalog;
        this.deadline = timeoutSeconds == 0 ? 0 : System.currentTimeMillis() + 1000L * timeoutSeconds;
    }

    public Outcome run(Script script) throws SQLException {
        Transaction transaction = new Transaction(this, connection, dialect.commands());
        try {
            transaction.begin();
            run(script.steps(), transaction);
            execute(script.cleanUp());
            execute(restoreSettings);
            transaction.commit();
        } catch (SQLException | RuntimeException | Error failure) {
            undoing = true;
            boolean ended = false;
            try {
                ended = transaction.rollBack(written, script.cleanUp());
                execute(restoreSettings);
            } catch (SQLException alsoFailed) {
                failure.addSuppressed(alsoFailed);
                abandon(failure);
            }
            if (ended) {
                throw ErrorCode.TRANSACTION_ROLLED_BACK.exception(
                        String.valueOf(failure.getMessage()).replaceFirst("^" + DlproxyException.PREFIX, "")
                                + " The database could not undo the load alone, so the whole transaction was rolled back.",
                        failure);
            }
            throw failure;
        }
        return new Outcome(
                Objects.requireNonNullElseGet(script.query(), () -> countsQuery(script.object())),
                LongStream.of(counts).sum());
    }

    /** Closes a connection on which the load could not be undone, so that nobody can commit a part of it. */
    private void abandon(Throwable failure) {
        try {
            connection.close();
        } catch (SQLException alsoFailed) {
            failure.addSuppressed(alsoFailed);
        }
    }

    private void run(List<Step> steps, Transaction transaction) throws SQLException {
        for (Step step : steps) {
            if (step instanceof Step.Check) {
                check(connection, step.sql());
            } else if (step instanceof Step.Count) {
                List<String> row = firstRow(step.sql());
                Arrays.setAll(counts, i -> counts[i] + Long.parseLong(row.get(i)));
            } else if (step instanceof Step.CompareKeys keys) {
                new KeyComparison(this, connection, keys).run(catalog);
            } else if (step instanceof Step.Configure configure) {
                restoreSettings = firstRow(configure.restoreQuery());
                if (!restoreSettings.isEmpty()) {
                    execute(step.sql());
                }
            } else if (step instanceof Step.Write write) {
                write(write, transaction);
            } else {
                execute(step.sql());
            }
        }
    }

    private void write(Step.Write write, Transaction transaction) throws SQLException {
        if (write.onlyIf() != null && firstRow(write.onlyIf()).isEmpty()) {
            return;
        }
        if (transaction.isOwn() || write.inCallersTransaction().isEmpty()) {
            written |= execute(write.sql()) != 0;
        } else {
            run(write.inCallersTransaction(), transaction);
        }
    }

    /** Refuses the load if the query gives a row, which holds the reason. */
    void check(Connection on, String query) throws SQLException {
        for (String problem : firstRow(on, query)) {
            throw DlproxyException.ofRaised(problem).toSqlException();
        }
    }

    /** Each engine raises a check within a query under a state and in words of its own. */
    static SQLException plain(Dialect dialect, SQLException error) {
        return dialect.commands()
                .refusalIn(error)
                .map(message -> ErrorCode.UNSAFE_TABLE.exception(message, error))
                .orElseGet(() -> dialect.errorTranslator().translate(error));
    }

    private String countsQuery(String object) {
        Syntax syntax = dialect.syntax();
        List<String> names = Procedure.RESULT.subList(1, 4);
        return IntStream.range(0, names.size())
                .mapToObj(i -> "CAST(" + counts[i] + " AS bigint) AS " + syntax.quote(names.get(i)))
                .collect(joining(
                        ", ",
                        "SELECT " + syntax.literal(object) + " AS " + syntax.quote(Procedure.RESULT.get(0)) + ", ",
                        ""));
    }

    /** Stops the step that is running, and with it the load. It takes no lock. */
    public void cancel() throws SQLException {
        stopBeforeNextStep();
        Statement statement = running;
        if (statement != null && !statement.isClosed()) {
            statement.cancel();
        }
    }

    public void stopBeforeNextStep() {
        cancelled = true;
    }

    /** Puts a statement under the load's timeout and within reach of {@link #cancel}. */
    <S extends Statement> S watched(S statement) throws SQLException {
        if (!undoing) {
            running = statement;
            try {
                statement.setQueryTimeout(secondsLeft());
            } catch (SQLException stopped) {
                statement.close();
                throw stopped;
            }
        }
        return statement;
    }

    /** The time that a step may take, or 0 for any. Fails once the load is to stop. */
    int secondsLeft() throws SQLException {
        long left = deadline - System.currentTimeMillis();
        if (cancelled || (deadline != 0 && left <= 0)) {
            throw ErrorCode.CANCELLED.exception("the load was cancelled or timed out before its end.");
        }
        return deadline == 0 ? 0 : (int) (left / 1000 + 1);
    }

    List<String> firstRow(String query) throws SQLException {
        return firstRow(connection, query);
    }

    private List<String> firstRow(Connection on, String query) throws SQLException {
        Statement statement = watched(on.createStatement());
        try (statement;
                ResultSet rows = statement.executeQuery(query)) {
            List<String> values = new ArrayList<>();
            int count = rows.next() ? rows.getMetaData().getColumnCount() : 0;
            for (int i = 1; i <= count; i++) {
                values.add(String.valueOf(rows.getString(i)));
            }
            return values;
        } catch (SQLException error) {
            throw plain(dialect, error);
        }
    }

    void execute(List<String> statements) throws SQLException {
        for (String sql : statements) {
            execute(sql);
        }
    }

    /** Reads all results, as an error can hide behind the first, and returns the rows written. */
    private long execute(String sql) throws SQLException {
        Statement statement = watched(connection.createStatement());
        try (statement) {
            long rows = 0;
            for (boolean result = statement.execute(sql); ; result = statement.getMoreResults()) {
                int count = result ? 0 : statement.getUpdateCount();
                if (count < 0) {
                    return rows;
                }
                rows += count;
            }
        } catch (SQLException error) {
            throw plain(dialect, error);
        }
    }
}
