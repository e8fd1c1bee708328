package io.dlproxy.rewriter.dialect.postgres;

import static io.dlproxy.rewriter.algebra.Exprs.sql;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.dialect.StandardDateTimes;

final class PostgresDateTimes extends StandardDateTimes {

    /** A cast from text is no constant to the planner, which would read it again for each row. */
    @Override
    protected Expr once(Expr value) {
        return sql("(SELECT ", value, ")");
    }

    @Override
    public Expr statementTime(Clock clock) {
        return toLocal(sql("statement_timestamp()"), clock);
    }

    /** Clients overwrite TimeZone as they connect, and only a superuser can read the server's own. Its log's is the same by default. */
    @Override
    protected Expr serverZone() {
        return sql(
                "COALESCE((SELECT substr(setting, 10) FROM pg_catalog.pg_db_role_setting, unnest(setconfig) AS setting"
                        + " WHERE setrole = 0 AND setting ILIKE 'timezone=%' AND setdatabase IN (0, (SELECT oid FROM pg_catalog.pg_database"
                        + " WHERE datname = current_database())) ORDER BY setdatabase DESC LIMIT 1), current_setting('log_timezone'))");
    }

    @Override
    protected Expr matches(Expr text, String pattern) {
        return PostgresCasts.matches(text, pattern);
    }
}
