package io.dlproxy.runtime.session;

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
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plans a job by the catalog and tables as they are now, and runs it. It is for one thread at a time. */
record JobRunner(Connection real, CatalogCache catalog, WatchedConnection watched) {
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
            Outcome outcome = new ScriptRunner(new SqlExecutor(real, dialect, cancellation), rewriter.catalog())
                    .run(script, dryRun);
            result = (dryRun ? "would write " : "wrote ") + outcome.totalRows() + " rows";
            return outcome;
        } finally {
            Log.called(job.name(), object, result, start);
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
