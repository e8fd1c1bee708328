package io.dlproxy.rewriter.dialect.postgres;

import static io.dlproxy.rewriter.algebra.Exprs.sql;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.dialect.StandardDateTimes;

final class PostgresDateTimes extends StandardDateTimes {

    /**
     * PostgreSQL folds no cast from text to a timestamp, and would parse it for each row. A subquery runs once, as an
     * InitPlan.
     */
    @Override
    protected Expr evaluatedOnce(Expr value) {
        return sql("(SELECT ", value, ")");
    }

    @Override
    public Expr statementTime(Clock clock) {
        return toLocal(sql("statement_timestamp()"), clock);
    }

    /**
     * The JDBC driver overwrites TimeZone as it connects, and only a superuser can read the server's own. So this
     * takes the database's setting, or else log_timezone, which by default is the same.
     */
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
