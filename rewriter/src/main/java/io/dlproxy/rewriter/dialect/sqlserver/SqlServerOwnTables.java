package io.dlproxy.rewriter.dialect.sqlserver;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.TableName;
import io.dlproxy.rewriter.dialect.OwnTables;
import io.dlproxy.rewriter.print.Syntax;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

record SqlServerOwnTables(Syntax syntax) implements OwnTables {
    /** Rights on a schema can be asked only in its own database, so for another those on the whole database must do. */
    @Override
    public String facts(@Nullable String database, List<String> patterns) {
        String prefix = prefix(database);
        String name = database == null ? "QUOTENAME(DB_NAME())" : syntax.literal(syntax.quote(database));
        UnaryOperator<String> onDatabase = right -> "HAS_PERMS_BY_NAME(" + name + ", 'DATABASE', '" + right + "') = 1";
        String onSchema = Stream.concat(Stream.of("ALTER"), RIGHTS.stream())
                .map(right -> database == null
                        ? "HAS_PERMS_BY_NAME('dlproxy', 'SCHEMA', '" + right + "') = 1"
                        : onDatabase.apply(right.equals("ALTER") ? "ALTER ANY SCHEMA" : right))
                .collect(joining(" AND "));
        return """
                SELECT 'CREATE' WHERE IS_SRVROLEMEMBER('sysadmin') = 1 OR (%2$s AND (
                  (%3$s)
                  OR (%4$s AND NOT EXISTS (SELECT 1 FROM %1$ssys.schemas WHERE name = N'dlproxy'))))
                UNION ALL
                SELECT CONCAT(facts.fact, ' ', t.name) COLLATE DATABASE_DEFAULT
                FROM %1$ssys.objects AS t JOIN %1$ssys.schemas AS s ON s.schema_id = t.schema_id AND s.name = N'dlproxy'
                CROSS JOIN (VALUES ('EXISTS'), ('SELECT'), ('INSERT'), ('UPDATE'), ('DELETE')) AS facts (fact)
                WHERE t.type = 'U' AND (%5$s)
                  AND CASE facts.fact WHEN 'EXISTS' THEN 1
                    ELSE HAS_PERMS_BY_NAME(%6$s + QUOTENAME(t.name), 'OBJECT', facts.fact) END = 1""".formatted(
                        prefix,
                        onDatabase.apply("CREATE TABLE"),
                        onSchema,
                        onDatabase.apply("CREATE SCHEMA"),
                        patterns.stream()
                                .map(pattern -> "t.name LIKE " + syntax.literal(pattern))
                                .collect(joining(" OR ")),
                        syntax.literal(prefix + "dlproxy."));
    }

    @Override
    public List<String> lock(@Nullable String database) {
        return List.of(
                "EXEC " + prefix(database) + "sys.sp_getapplock @Resource = N'dlproxy', @LockMode = 'Exclusive'");
    }

    @Override
    public String createTable(TableName name, String elements) {
        return create("TABLE", name, elements);
    }

    @Override
    public List<String> createSequence(TableName name) {
        return List.of(create("SEQUENCE", name, "AS bigint START WITH 1"));
    }

    @Override
    public String nextValue(TableName sequence) {
        return "NEXT VALUE FOR " + sequence.format(syntax::quote);
    }

    @Override
    public String login() {
        return "ORIGINAL_LOGIN()";
    }

    @Override
    public String now(Duration sinceStart) {
        return "SYSUTCDATETIME()";
    }

    @Override
    public String grant() {
        return "GRANT SELECT, INSERT, UPDATE, DELETE ON SCHEMA::dlproxy TO <user>";
    }

    private String create(String kind, TableName name, String definition) {
        String local = name.withoutDatabase().format(syntax::quote);
        return SqlServerDdl.in(
                syntax,
                name.database(),
                "IF OBJECT_ID(" + syntax.literal(local) + ") IS NULL CREATE " + kind + " " + local + " " + definition);
    }

    private String prefix(@Nullable String database) {
        return database == null ? "" : syntax.quote(database) + ".";
    }
}
