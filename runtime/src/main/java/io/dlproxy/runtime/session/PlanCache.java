package io.dlproxy.runtime.session;

import io.dlproxy.rewriter.Rewriter;
import io.dlproxy.rewriter.Rewritten;
import io.dlproxy.rewriter.dialect.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The most recently used plans, up to a number of characters, and the definitions that they were made from. */
final class PlanCache {
    private static final int MAX_CHARS = 1 << 20;
    /** What an entry costs beyond its texts, and what each value of its fingerprint adds. */
    private static final int OVERHEAD = 200;

    private static final int PER_VALUE = 40;

    private final Dialect dialect;
    private final DefinitionCache definitions;
    private final CatalogLoader source;
    private final Map<String, Plan> known = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);
    private long chars;

    PlanCache(Dialect dialect, Connection connection, CatalogLoader source) {
        this.dialect = dialect;
        this.definitions = new DefinitionCache(dialect, connection);
        this.source = source;
    }

    /** The plan by what was read before, which may no longer hold. */
    Plan of(String sql) throws SQLException {
        Plan plan = known.get(sql);
        if (plan == null) {
            List<Fingerprint> used = new ArrayList<>();
            Rewritten rewritten = new Rewriter(dialect, definitions.reportingTo(used::add), source).rewrite(sql);
            // A job reads all definitions afresh each time it runs.
            plan = new Plan(rewritten, used.isEmpty() || rewritten.job() != null ? null : Fingerprint.union(used));
            known.put(sql, plan);
            chars += size(sql, plan);
            for (Iterator<Map.Entry<String, Plan>> oldest = known.entrySet().iterator();
                    chars > MAX_CHARS;
                    oldest.remove()) {
                Map.Entry<String, Plan> entry = oldest.next();
                chars -= size(entry.getKey(), entry.getValue());
            }
        }
        return plan;
    }

    private static long size(String sql, Plan plan) {
        long values = plan.fingerprint == null ? 0 : plan.fingerprint.values().size();
        return OVERHEAD
                + PER_VALUE * values
                + sql.length()
                + plan.rewritten().sql().length();
    }
}
