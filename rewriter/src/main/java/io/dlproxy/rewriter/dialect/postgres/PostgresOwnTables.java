package io.dlproxy.rewriter.dialect.postgres;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.TableName;
import io.dlproxy.rewriter.dialect.OwnTables;
import io.dlproxy.rewriter.print.Syntax;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

record PostgresOwnTables(Syntax syntax) implements OwnTables {
    @Override
    public String facts(@Nullable String database, List<String> patterns) {
        return """
                SELECT 'CREATE' WHERE COALESCE(
                  (SELECT has_schema_privilege(oid, 'CREATE') AND has_schema_privilege(oid, 'USAGE')
                   FROM pg_catalog.pg_namespace WHERE nspname = 'dlproxy'),
                  has_database_privilege(current_database(), 'CREATE'))
                UNION ALL
                SELECT fact || ' ' || c.relname
                FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'dlproxy',
                  unnest(ARRAY['EXISTS', 'SELECT', 'INSERT', 'UPDATE', 'DELETE']) AS fact
                WHERE c.relkind IN ('r', 'p') AND c.relname LIKE ANY (ARRAY[%s])
                  AND CASE fact WHEN 'EXISTS' THEN true ELSE has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, fact) END""".formatted(patterns.stream().map(syntax::literal).collect(joining(", ")));
    }

    /** IF NOT EXISTS does not see what another transaction is creating. */
    @Override
    public List<String> lock(@Nullable String database) {
        return List.of("SELECT pg_advisory_xact_lock(hashtext('dlproxy'), 0)");
    }

    @Override
    public String createTable(TableName name, String elements) {
        return "CREATE TABLE IF NOT EXISTS " + name.format(syntax::quote) + " " + elements;
    }

    /** A grant on all tables leaves sequences out. Only a login that may use the schema can reach it. */
    @Override
    public List<String> createSequence(TableName name) {
        String sequence = name.format(syntax::quote);
        return List.of("DO $$BEGIN IF to_regclass(" + syntax.literal(sequence) + ") IS NULL THEN CREATE SEQUENCE "
                + sequence + "; GRANT USAGE ON SEQUENCE " + sequence + " TO PUBLIC; END IF; END$$");
    }

    @Override
    public String nextValue(TableName sequence) {
        return "nextval(" + syntax.literal(sequence.format(syntax::quote)) + ")";
    }

    @Override
    public String login() {
        return "session_user";
    }

    /** The statement's time would stand still throughout a procedure. */
    @Override
    public String now(Duration sinceStart) {
        return "clock_timestamp() AT TIME ZONE 'UTC'";
    }

    @Override
    public String grant() {
        return "GRANT USAGE ON SCHEMA dlproxy TO <login>; GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA dlproxy TO <login>";
    }
}
