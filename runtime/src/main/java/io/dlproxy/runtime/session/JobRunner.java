package io.dlproxy.runtime.session;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.rewriter.Rewriter;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.load.LoadSql;
import io.dlproxy.rewriter.procedure.Job;
import io.dlproxy.rewriter.step.Script;
import io.dlproxy.runtime.execute.Cancellation;
import io.dlproxy.runtime.execute.SqlExecutor;
import io.dlproxy.runtime.load.Outcome;
import io.dlproxy.runtime.load.ScriptRunner;
import io.dlproxy.runtime.load.SharedTimestamp;
import io.dlproxy.runtime.support.JdbcMetadata;
import io.dlproxy.runtime.support.Log;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Plans a job by the catalog and tables as they are now, and runs it. It is for one thread at a time. */
record JobRunner(Connection real, CatalogCache catalog, WatchedConnection watched) {
    private static final int FAILURE_LOG_SECONDS = 10;

    Outcome run(Job job, Map<Integer, @Nullable String> parameters, Cancellation cancellation, boolean dryRun)
            throws SQLException {
        long start = System.nanoTime();
        String object = "?";
        String result = "failed";
        try {
            Dialect dialect = JdbcMetadata.dialect(real);
            Rewriter rewriter = catalog.freshRewriter(dialect, watched.connection());
            Script script = watched.under(cancellation, () -> rewriter.plan(job, parameters));
            object = script.object();
            SqlExecutor sql = new SqlExecutor(real, dialect, cancellation);
            Outcome outcome;
            try {
                outcome = new ScriptRunner(sql, rewriter.catalog()).run(script, dryRun);
            } catch (SQLException failure) {
                outcome = new ScriptRunner(sql, rewriter.catalog())
                        .run(replan(job, parameters, script, failure, cancellation), dryRun);
            }
            result = (dryRun ? "would write " : "wrote ") + outcome.totalRows() + " rows";
            return outcome;
        } catch (SQLException | DlproxyException failure) {
            if (!dryRun) {
                logFailure(job, parameters, failure, Duration.ofNanos(System.nanoTime() - start));
            }
            throw failure;
        } finally {
            Log.called(job.name(), object, result, start);
        }
    }

    /** A new script for a load that failed to evolve its tables because another did so first. Any other failure is thrown. */
    private Script replan(
            Job job,
            Map<Integer, @Nullable String> parameters,
            Script failed,
            SQLException failure,
            Cancellation cancellation)
            throws SQLException {
        if (failed.definitions().isEmpty() || failure.getErrorCode() == ErrorCode.TRANSACTION_ROLLED_BACK.number()) {
            throw failure;
        }
        try {
            Rewriter rewriter = catalog.freshRewriter(JdbcMetadata.dialect(real), watched.connection());
            Script script = watched.under(cancellation, () -> rewriter.plan(job, parameters));
            if (!script.definitions().equals(failed.definitions())) {
                return script;
            }
        } catch (SQLException | DlproxyException alsoFailed) {
            failure.addSuppressed(alsoFailed);
        }
        throw failure;
    }

    /** After the caller's transaction was rolled back, a row would open the next one. A connection that is cut takes none. */
    private void logFailure(Job job, Map<Integer, @Nullable String> parameters, Exception failure, Duration elapsed) {
        SQLException error = failure instanceof DlproxyException ours ? ours.toSqlException() : (SQLException) failure;
        if (error.getErrorCode() == ErrorCode.TRANSACTION_ROLLED_BACK.number()
                || String.valueOf(error.getSQLState()).startsWith("08")) {
            return;
        }
        try {
            Dialect dialect = JdbcMetadata.dialect(real);
            Rewriter rewriter = catalog.freshRewriter(dialect, watched.connection());
            Cancellation limit = new Cancellation(FAILURE_LOG_SECONDS);
            Optional<Script> script =
                    watched.under(limit, () -> job.planFailure(dialect, rewriter.binder(), parameters, error, elapsed));
            if (script.isPresent()) {
                new ScriptRunner(new SqlExecutor(real, dialect, limit), rewriter.catalog()).runIfHarmless(script.get());
            }
        } catch (SQLException | DlproxyException unlogged) {
            failure.addSuppressed(unlogged);
        }
    }

    /** The statements that it would run. */
    String explain(Job job) throws SQLException {
        Dialect dialect = JdbcMetadata.dialect(real);
        return new LoadSql(dialect).explain(catalog.freshRewriter(dialect, real).plan(job, Map.of()));
    }

    Map<String, LocalDateTime> sharedTimestamp(List<String> objects) throws SQLException {
        Dialect dialect = JdbcMetadata.dialect(real);
        return SharedTimestamp.take(
                new SqlExecutor(real, dialect, new Cancellation(0)),
                catalog.freshRewriter(dialect, real).binder(),
                objects);
    }
}
