package io.dlproxy.driver.wrap;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.Discovery;
import io.dlproxy.catalog.Refusal;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.yaml.CatalogFile;
import io.dlproxy.driver.load.Runner;
import io.dlproxy.rewriter.Rewriter;
import io.dlproxy.rewriter.Rewritten;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.load.Script;
import io.dlproxy.rewriter.scan.Call;
import io.dlproxy.rewriter.scan.Glance;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What one connection knows of its catalog and tables. Nothing of it is shared between connections, which may differ
 * in server, database and login; and nothing is read before a statement needs it.
 */
public final class Session {
    /** Edits to the catalog and to tables are promised to show within 10 seconds. */
    private static final long MAX_AGE = TimeUnit.SECONDS.toNanos(8);

    private static final int MAX_CACHED_CHARS = 1 << 20;

    private final Connection real;
    private final @Nullable String catalogFile;
    private volatile @Nullable Snapshot snapshot;
    private volatile @Nullable Runner load;
    private volatile boolean unsettled;

    public Session(Connection real, @Nullable String catalogFile) {
        this.real = real;
        this.catalogFile = catalogFile;
    }

    private static final class Snapshot {
        final long taken = System.nanoTime();
        final Map<String, Rewritten> rewrites = new HashMap<>();
        final Rewriter rewriter;
        int cachedChars;

        Snapshot(Rewriter rewriter) {
            this.rewriter = rewriter;
        }

        Rewritten rewrite(String sql) throws SQLException {
            Rewritten rewritten = rewrites.get(sql);
            if (rewritten == null) {
                rewritten = rewriter.rewrite(sql);
                cachedChars += Math.min(rewritten.sql().length(), MAX_CACHED_CHARS);
                rewrites.put(sql, rewritten);
                if (cachedChars >= MAX_CACHED_CHARS) {
                    rewrites.clear();
                    cachedChars = 0;
                }
            }
            return rewritten;
        }
    }

    /** What {@link Glance} says of a statement; a null is the real driver's to refuse. */
    static int glance(@Nullable String sql) {
        return sql == null ? 0 : Glance.at(sql);
    }

    /** What to do for a statement that is about to run; null if it goes on as it is. */
    @Nullable
    Rewritten translate(String sql) throws SQLException {
        int flags = glance(sql);
        Rewritten rewritten = (flags & Glance.VIRTUAL) == 0 ? null : rewrite(sql);
        if ((flags & Glance.UNSETTLING) != 0) {
            forget();
        }
        return rewritten;
    }

    /** Runs a procedure for a statement, with definitions that are read afresh. */
    synchronized Runner.Outcome call(Call call, Map<Integer, @Nullable String> parameters, Statement statement)
            throws SQLException {
        try {
            Dialect dialect =
                    Dialect.of(real.getMetaData().getDatabaseProductName()).orElseThrow();
            Rewriter rewriter = rewriter(dialect);
            Script script = rewriter.plan(call, parameters);
            Runner runner = new Runner(real, dialect, rewriter.catalog(), statement.getQueryTimeout());
            load = runner;
            return runner.run(script);
        } catch (Refusal refusal) {
            throw refusal.toSqlException();
        } finally {
            load = null;
        }
    }

    /** What would be sent: for a call without parameters, its steps. */
    String explain(String sql) throws SQLException {
        Rewritten rewritten = rewrite(sql);
        if (rewritten.call() == null || rewritten.parameterCount() > 0) {
            return rewritten.sql();
        }
        try {
            return rewriter(Dialect.of(real.getMetaData().getDatabaseProductName())
                            .orElseThrow())
                    .plan(rewritten.call(), Map.of())
                    .toString();
        } catch (Refusal refusal) {
            throw refusal.toSqlException();
        }
    }

    /** Stops the procedure that is running, if any, without taking a lock. */
    void cancel() throws SQLException {
        Runner runner = load;
        if (runner != null) {
            runner.cancel();
        }
    }

    static SQLException unsupported(String method) {
        return Refusal.ofStatement("a procedure does not work with " + method
                        + ". Set its parameters by index, and call execute, executeQuery or executeUpdate.")
                .toSqlException();
    }

    private Rewriter rewriter(Dialect dialect) {
        return new Rewriter(dialect, dialect.definitions(real), this::catalog);
    }

    synchronized Rewritten rewrite(String sql) throws SQLException {
        Snapshot known = snapshot;
        if (known != null && System.nanoTime() - known.taken < MAX_AGE) {
            try {
                return known.rewrite(sql);
            } catch (Refusal perhapsMendedSince) {
                snapshot = null;
            }
        }
        try {
            String product = real.getMetaData().getDatabaseProductName();
            Optional<Dialect> dialect = Dialect.of(product);
            if (dialect.isEmpty()) {
                Rewriter.refuseVirtual(sql, product);
                return Rewritten.unchanged(sql);
            }
            Snapshot fresh = new Snapshot(rewriter(dialect.get()));
            snapshot = fresh;
            return fresh.rewrite(sql);
        } catch (Refusal refusal) {
            throw refusal.toSqlException();
        }
    }

    private Catalog catalog(Definitions definitions) throws SQLException {
        return catalogFile == null ? Discovery.discover(definitions) : CatalogFile.read(catalogFile);
    }

    /** Tables, or what their names mean, may have changed. */
    void forget() {
        snapshot = null;
        unsettled = true;
    }

    /** A transaction's end may undo what made us forget. */
    void transactionEnded() {
        if (unsettled) {
            snapshot = null;
            unsettled = false;
        }
    }
}
