package io.dlproxy.rewriter.dialect.duckdb;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.TableName;
import io.dlproxy.rewriter.dialect.OwnTables;
import io.dlproxy.rewriter.print.Syntax;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** DuckDB has no logins, and so no rights. */
record DuckDbOwnTables(Syntax syntax) implements OwnTables {
    @Override
    public String facts(@Nullable String database, List<String> patterns) {
        return """
                SELECT 'CREATE'
                UNION ALL
                SELECT unnest(['EXISTS', 'SELECT', 'INSERT', 'UPDATE', 'DELETE']) || ' ' || table_name FROM duckdb_tables()
                WHERE database_name = %s AND schema_name = 'dlproxy' AND (%s)""".formatted(
                        database == null ? "current_database()" : syntax.literal(database),
                        patterns.stream()
                                .map(pattern -> "table_name LIKE " + syntax.literal(pattern))
                                .collect(joining(" OR ")));
    }

    /** Of two transactions that create one name, the second fails. */
    @Override
    public List<String> lock(@Nullable String database) {
        return List.of();
    }

    @Override
    public String createTable(TableName name, String elements) {
        return "CREATE TABLE IF NOT EXISTS " + name.format(syntax::quote) + " " + elements;
    }

    @Override
    public List<String> createSequence(TableName name) {
        return List.of("CREATE SEQUENCE IF NOT EXISTS " + name.format(syntax::quote));
    }

    @Override
    public String nextValue(TableName sequence) {
        return "nextval(" + syntax.literal(sequence.format(syntax::quote)) + ")";
    }

    @Override
    public String login() {
        return "current_user";
    }

    /** Its clock stands still throughout a transaction. */
    @Override
    public String now(Duration sinceStart) {
        return "started_at + to_milliseconds(" + sinceStart.toMillis() + ")";
    }

    @Override
    public String grant() {
        return "";
    }
}
