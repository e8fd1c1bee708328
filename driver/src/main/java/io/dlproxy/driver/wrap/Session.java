package io.dlproxy.driver.wrap;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.Discovery;
import io.dlproxy.catalog.Refusal;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.yaml.CatalogFile;
import io.dlproxy.rewriter.Rewriter;
import io.dlproxy.rewriter.Rewritten;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.scan.Glance;
import java.sql.Connection;
import java.sql.SQLException;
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

    /** The text to send for a statement that is about to run. */
    String translate(String sql) throws SQLException {
        int flags = glance(sql);
        String translated = (flags & Glance.VIRTUAL) == 0 ? sql : rewrite(sql).sql();
        if ((flags & Glance.UNSETTLING) != 0) {
            forget();
        }
        return translated;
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
            Snapshot fresh =
                    new Snapshot(new Rewriter(dialect.get(), dialect.get().definitions(real), this::catalog));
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
