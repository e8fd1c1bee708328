package io.dlproxy.driver.session;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.Refusal;
import io.dlproxy.driver.load.Runner;
import io.dlproxy.rewriter.OldNames;
import io.dlproxy.rewriter.Rewriter;
import io.dlproxy.rewriter.Rewritten;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.load.Script;
import io.dlproxy.rewriter.scan.Call;
import io.dlproxy.rewriter.scan.Glance;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What one connection knows of its catalog and tables. Nothing of it is shared between connections, which may differ
 * in server, database and login; and nothing is read before a statement needs it.
 */
public final class Session {
    /** Edits to the catalog and to tables are promised to show within 10 seconds. */
    private static final long MAX_AGE = TimeUnit.SECONDS.toNanos(8);

    private final Connection real;
    private final @Nullable String catalogFile;
    private volatile @Nullable Snapshot snapshot;

    private volatile boolean unsettled;
    private volatile @Nullable String product;

    public Session(Connection real, @Nullable String catalogFile) {
        this.real = real;
        this.catalogFile = catalogFile;
    }

    /** The catalog as of one moment, and the tables as they were read since. */
    private static final class Snapshot {
        final long taken = System.nanoTime();
        final Source source;
        private final Glance glance;
        private final @Nullable String[] plain = new String[64];
        volatile @Nullable Rewrites rewrites;

        Snapshot(Source source) {
            this.source = source;
            this.glance = source.oldNames().glance();
        }

        /** Programs send the same few strings again and again, and a plain one need not be read twice. */
        @SuppressWarnings("ReferenceEquality")
        int glance(String sql) {
            int slot = sql.length() % plain.length;
            int flags = plain[slot] == sql ? 0 : glance.at(sql);
            if (flags == 0 && sql.length() < 4096) {
                plain[slot] = sql;
            }
            return flags;
        }
    }

    private Snapshot snapshot() {
        Snapshot known = snapshot;
        return known != null && System.nanoTime() - known.taken < MAX_AGE ? known : refresh();
    }

    private Snapshot refresh() {
        Snapshot fresh = new Snapshot(new Source(real, catalogFile));
        snapshot = fresh;
        return fresh;
    }

    /** What {@link Glance} says of a statement; a null is the real driver's to refuse. */
    public int glance(@Nullable String sql) {
        return sql == null
                ? 0
                : catalogFile == null
                        ? OldNames.NONE.glance().at(sql)
                        : snapshot().glance(sql);
    }

    /** What to do for a statement that is about to run, given its {@link #glance}; null if it goes on as it is. */
    public @Nullable Rewritten translate(String sql, int flags) throws SQLException {
        Rewritten rewritten = (flags & Glance.VIRTUAL) == 0 ? null : rewrite(sql);
        if ((flags & Glance.UNSETTLING) != 0) {
            forget();
        }
        return rewritten;
    }

    public synchronized Rewritten rewrite(String sql) throws SQLException {
        long start = System.nanoTime();
        Snapshot known = snapshot();
        Rewritten rewritten;
        try {
            rewritten = rewrite(sql, known);
        } catch (Refusal perhapsMendedSince) {
            try {
                rewritten = rewrite(sql, refresh());
            } catch (Refusal refusal) {
                throw refusal.toSqlException();
            }
        }
        Log.rewrote(rewritten, start);
        return rewritten;
    }

    private Rewritten rewrite(String sql, Snapshot known) throws SQLException {
        Rewrites rewrites = known.rewrites;
        if (rewrites == null) {
            Optional<Rewriter> rewriter = rewriter(known.source);
            if (rewriter.isEmpty()) {
                Rewriter.refuseVirtual(sql, requireNonNull(product));
                return Rewritten.unchanged(sql);
            }
            rewrites = new Rewrites(rewriter.get());
            known.rewrites = rewrites;
        }
        return rewrites.of(sql);
    }

    private Optional<Rewriter> rewriter(Source source) throws SQLException {
        if (product == null) {
            product = real.getMetaData().getDatabaseProductName();
        }
        return Dialect.of(product).map(dialect -> new Rewriter(dialect, dialect.definitions(real), source));
    }

    /** A rewriter that reads all definitions afresh; absent on an engine that has no dialect. */
    public Optional<Rewriter> freshRewriter() throws SQLException {
        return rewriter(snapshot().source);
    }

    /** Runs a procedure for a statement. {@code starting} gets its runner first, to be able to cancel it. */
    public synchronized Runner.Outcome call(
            Call call, Map<Integer, @Nullable String> parameters, Statement statement, Consumer<Runner> starting)
            throws SQLException {
        long start = System.nanoTime();
        String object = "?";
        String outcome = "failed";
        try {
            Rewriter rewriter = freshRewriter().orElseThrow();
            Script script = rewriter.plan(call, parameters);
            object = script.object();
            Runner runner = new Runner(real, rewriter.dialect(), rewriter.catalog(), statement.getQueryTimeout());
            starting.accept(runner);
            Runner.Outcome done = runner.run(script);
            outcome = "wrote " + done.rows() + " rows";
            return done;
        } catch (Refusal refusal) {
            throw refusal.toSqlException();
        } finally {
            Log.called(call.procedure(), object, outcome, start);
        }
    }

    /** What would be sent: for a call without parameters, its steps. */
    public String explain(String sql) throws SQLException {
        if ((glance(sql) & Glance.VIRTUAL) == 0) {
            return sql;
        }
        Rewritten rewritten = rewrite(sql);
        if (rewritten.call() == null || rewritten.parameterCount() > 0) {
            return rewritten.sql();
        }
        try {
            return freshRewriter()
                    .orElseThrow()
                    .plan(rewritten.call(), Map.of())
                    .toString();
        } catch (Refusal refusal) {
            throw refusal.toSqlException();
        }
    }

    /** Tables, or what their names mean, may have changed. */
    public void forget() {
        dropTables();
        unsettled = true;
    }

    /** A transaction's end may undo what made us forget. */
    public void transactionEnded() {
        if (unsettled) {
            dropTables();
            unsettled = false;
        }
    }

    private void dropTables() {
        Snapshot known = snapshot;
        if (known != null) {
            known.rewrites = null;
        }
    }
}
