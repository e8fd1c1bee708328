package io.dlproxy.rewriter.dialect.postgres;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.rewriter.dialect.Commands;
import io.dlproxy.rewriter.dialect.Preconditions;
import io.dlproxy.rewriter.print.Syntax;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

record PostgresCommands(Syntax syntax) implements Commands {
    private static final Pattern AFFECTED_BY_POLICY =
            Pattern.compile("query would be affected by row-level security policy for table \"(.*)\"");

    /** An advisory lock needs no right beyond those of the load, and keeps no reader waiting. */
    @Override
    public List<String> lock(TableName table) {
        return List.of("SELECT pg_advisory_xact_lock(hashtext('dlproxy'), CAST(CAST(CAST("
                + syntax.literal(table.format(syntax::quote)) + " AS regclass) AS oid) AS int))");
    }

    @Override
    public String transactionMark() {
        return "SELECT now()";
    }

    @Override
    public boolean missesCommits(int isolation) {
        return isolation > Connection.TRANSACTION_READ_COMMITTED;
    }

    @Override
    public List<String> checkDeferredConstraints() {
        return List.of("SET CONSTRAINTS ALL IMMEDIATE");
    }

    @Override
    public Optional<Savepoints> savepoints() {
        return Optional.of(new Savepoints(
                "SAVEPOINT dlproxy_load",
                "ROLLBACK TO SAVEPOINT dlproxy_load",
                List.of("RELEASE SAVEPOINT dlproxy_load")));
    }

    @Override
    public TableName temporary(String name) {
        return new TableName(null, "pg_temp", name);
    }

    @Override
    public List<String> createTemporary(String table, String columns, String query) {
        return List.of("CREATE TEMPORARY TABLE " + table + " AS " + query, "ANALYZE " + table);
    }

    @Override
    public String definition(ColumnType type) {
        return "pg_catalog.\"default\"".equals(type.collation()) ? type.declaration() : Commands.super.definition(type);
    }

    @Override
    public Optional<List<String>> deleteInto(String from, String to, String columns, String condition) {
        return Optional.of(List.of(
                "WITH moved AS (DELETE FROM " + from + " WHERE " + condition + " RETURNING " + columns + ")\n"
                        + Commands.insert(to, columns, "SELECT * FROM moved"),
                "ANALYZE " + to));
    }

    @Override
    public String insertWithIdentity(String table, String columns, String select, boolean stored) {
        return Commands.insert(table, columns, "OVERRIDING SYSTEM VALUE " + select);
    }

    /**
     * Local settings would last to the end of the caller's transaction, so the old values wait in settings of our own.
     * With row_security off, a query fails where a policy would filter its rows.
     */
    @Override
    public Settings settings(String zone) {
        String pinned = """
                (VALUES ('TimeZone', %s), ('DateStyle', 'ISO'), ('IntervalStyle', 'postgres'), ('extra_float_digits', '1'),
                        ('bytea_output', 'hex'), ('client_min_messages', 'warning'), ('row_security', 'off')) AS pinned (name, value)""".formatted(syntax.literal(zone));
        return new Settings(
                "SELECT set_config('dlproxy.' || name, current_setting(name), true), set_config(name, value, true)\nFROM "
                        + pinned,
                List.of("DO $$BEGIN PERFORM set_config(name, current_setting('dlproxy.' || name), true),"
                        + " set_config('dlproxy.' || name, '', true)\nFROM " + pinned
                        + "\nWHERE current_setting('dlproxy.' || name, true) <> ''; END$$"),
                null);
    }

    @Override
    public Preconditions preconditions(Definitions definitions) {
        return new PostgresPreconditions(syntax);
    }

    /** A policy behind a function escapes the preconditions, and only shows when row_security is off. */
    @Override
    public Optional<String> refusalIn(SQLException error) {
        Matcher policy = AFFECTED_BY_POLICY.matcher(String.valueOf(error.getMessage()));
        return policy.find()
                ? Optional.of(PostgresPreconditions.HIDDEN_ROWS.formatted(policy.group(1)))
                : Optional.empty();
    }

    /** IF NOT EXISTS asks for CREATE on the database, also when the schema exists. */
    @Override
    public String createSchema(String name) {
        String schema = syntax.quote(name);
        String block = "BEGIN IF to_regnamespace(" + syntax.literal(schema) + ") IS NULL THEN CREATE SCHEMA " + schema
                + "; END IF; END";
        return "DO " + (name.contains("$") ? syntax.literal(block) : "$$" + block + "$$");
    }

    @Override
    public List<String> identity(TableName table) {
        return List.of("bigint GENERATED BY DEFAULT AS IDENTITY");
    }

    @Override
    public ColumnType text(int size) {
        return new ColumnType(Kind.TEXT, "varchar", "varchar(" + size + ")", size, 0, null);
    }

    @Override
    public ColumnType bytes(int size) {
        return new ColumnType(Kind.BINARY, "bytea", "bytea", ColumnType.UNBOUNDED, 0, null);
    }
}
