package io.dlproxy.rewriter.dialect.duckdb;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.dialect.Commands;
import io.dlproxy.rewriter.print.Syntax;
import java.util.List;
import java.util.Optional;

record DuckDbCommands(Syntax syntax) implements Commands {
    /** DuckDB has no locks, but of two overlapping transactions that create one name, the second fails. */
    @Override
    public List<String> lock(TableName table) {
        String marker = sibling(table, "dlproxy is loading " + table.name()).format(syntax::quote);
        return List.of("CREATE VIEW " + marker + " AS SELECT 1", "DROP VIEW " + marker);
    }

    @Override
    public String transactionMark() {
        return "SELECT txid_current()";
    }

    @Override
    public boolean missesCommits(int isolation) {
        return false; // it would, but then its lock fails
    }

    /** In 1.5.6, an INSERT of no rows hides those of a large one that follows in its transaction, until a checkpoint. */
    @Override
    public boolean shunsEmptyWrites() {
        return true;
    }

    /** One month equals 30 days, also in a struct, and 0.0 equals -0.0. */
    @Override
    public boolean skipsEqualValues(ColumnType type) {
        return type.declaration().matches("(?is).*(INTERVAL|DOUBLE|FLOAT).*");
    }

    @Override
    public boolean readsOneSnapshot() {
        return true;
    }

    @Override
    public boolean writesOneDatabase() {
        return true;
    }

    @Override
    public Optional<Savepoints> savepoints() {
        return Optional.empty();
    }

    @Override
    public TableName temporary(String name) {
        return new TableName("temp", "main", name);
    }

    @Override
    public List<String> createTemporary(String table, String columns, String query) {
        return List.of("CREATE TEMPORARY TABLE " + table + " AS " + query);
    }

    @Override
    public Optional<List<String>> deleteInto(String from, String to, String columns, String condition) {
        return Optional.empty();
    }

    /** The calendar defaults to that of the machine's locale. */
    @Override
    public Settings settings(String zone) {
        return new Settings(
                "SET SESSION TimeZone = " + syntax.literal(zone) + "; SET SESSION Calendar = 'gregorian'",
                List.of(),
                """
                SELECT format('SET SESSION TimeZone = ''{}''; SET SESSION Calendar = ''{}''', zone, calendar)
                FROM (SELECT current_setting('TimeZone') AS zone, current_setting('Calendar') AS calendar)
                WHERE zone NOT IN (%1$s, 'Etc/' || %1$s) OR calendar <> 'gregorian'""".formatted(syntax.literal(zone)));
    }

    @Override
    public String createSchema(String name) {
        return "CREATE SCHEMA IF NOT EXISTS " + syntax.quote(name);
    }

    @Override
    public List<String> identity(TableName table) {
        String sequence = sibling(table, table.name() + "_id").format(syntax::quote);
        return List.of(
                "CREATE SEQUENCE IF NOT EXISTS " + sequence,
                "bigint DEFAULT nextval(" + syntax.literal(sequence) + ")");
    }

    @Override
    public ColumnType text(int size) {
        return DuckDbColumns.type("VARCHAR", null);
    }

    @Override
    public ColumnType bytes(int size) {
        return DuckDbColumns.type("BLOB", null);
    }

    private static TableName sibling(TableName table, String name) {
        return new TableName(table.database(), table.schema(), name);
    }
}
