package io.dlproxy.runtime.session;

import io.dlproxy.rewriter.OldNames;
import io.dlproxy.rewriter.Rewriter;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.scan.StatementPrefilter;
import io.dlproxy.runtime.support.JdbcMetadata;
import java.sql.Connection;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A connection's catalog as of a moment not long ago, and the plans that were made from it. */
final class CatalogCache {
    /** Edits to the catalog are promised to show within 10 seconds. */
    private static final long MAX_AGE = TimeUnit.SECONDS.toNanos(8);

    private final Connection real;
    private final @Nullable String file;
    private final InitialDatabase database;
    private volatile @Nullable Snapshot snapshot;

    private static final class Snapshot {
        final long taken = System.nanoTime();
        final CatalogLoader loader;
        final StatementPrefilter prefilter;

        /** Programs send the same few strings again and again, and a plain one need not be read twice. */
        final @Nullable String[] plain = new String[64];

        volatile @Nullable PlanCache plans;

        Snapshot(CatalogLoader loader) {
            this.loader = loader;
            this.prefilter = loader.oldNames().prefilter();
        }
    }

    CatalogCache(Connection real, @Nullable String file, InitialDatabase database) {
        this.real = real;
        this.file = file;
        this.database = database;
    }

    /** The statement's flags, by a prefilter that knows the catalog's old names. */
    @SuppressWarnings("ReferenceEquality")
    int prefilter(String sql) {
        if (file == null) {
            return OldNames.NONE.prefilter().at(sql);
        }
        Snapshot known = snapshot();
        int slot = sql.length() % known.plain.length;
        int flags = known.plain[slot] == sql ? 0 : known.prefilter.at(sql);
        if (flags == 0 && sql.length() < 4096) {
            known.plain[slot] = sql;
        }
        return flags;
    }

    /** One that reads the catalog and all definitions anew. */
    Rewriter freshRewriter(Dialect dialect, Connection on) {
        return new Rewriter(
                dialect,
                JdbcMetadata.definitions(dialect, on),
                snapshot().loader.afresh(on, database));
    }

    /** Null if none have been made since they were last dropped. */
    @Nullable
    PlanCache plans() {
        return snapshot().plans;
    }

    PlanCache newPlans(Dialect dialect, Connection on) {
        Snapshot known = snapshot();
        PlanCache plans = new PlanCache(dialect, on, known.loader.afresh(on, database));
        known.plans = plans;
        return plans;
    }

    void dropPlans() {
        Snapshot known = snapshot;
        if (known != null) {
            known.plans = null;
        }
    }

    void invalidate() {
        snapshot = null;
    }

    private Snapshot snapshot() {
        Snapshot known = snapshot;
        if (known == null || System.nanoTime() - known.taken >= MAX_AGE) {
            known = new Snapshot(new CatalogLoader(real, file));
            snapshot = known;
        }
        return known;
    }
}
