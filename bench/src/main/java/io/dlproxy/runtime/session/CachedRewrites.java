package io.dlproxy.runtime.session;

import io.dlproxy.runtime.support.JdbcMetadata;
import java.sql.Connection;
import java.sql.SQLException;

/** A session's cache of plans by itself, without the query that checks their tables. It is in this package to reach that. */
public final class CachedRewrites {
    private final PlanCache plans;

    public CachedRewrites(Connection real, String catalog) throws SQLException {
        this.plans = new PlanCache(JdbcMetadata.dialect(real), real, new CatalogLoader(real, catalog));
    }

    public String rewrite(String sql) throws SQLException {
        return plans.of(sql).rewritten().sql();
    }
}
