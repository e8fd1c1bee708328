package io.dlproxy.tck.harness;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.mssqlserver.MSSQLServerContainer;

/** A running engine, with a database of the suite's own that is emptied for each test. */
final class Server implements AutoCloseable {
    static final List<String> SCHEMAS = List.of("src", "lda", "psa", "dw");

    final Engine engine;

    /** Why it is not run, or null. */
    final String absence;

    private final Deque<AutoCloseable> cleanUps = new ArrayDeque<>();
    private final String database = "dlproxy_tck_" + Long.toHexString(System.nanoTime());
    private String adminUrl;
    String version = "";

    /** The installed PostgreSQL to start, or null for the usual server. */
    private final File installation;

    private Server withJit;

    Server(Engine engine) {
        this(engine, null);
    }

    private Server(Engine engine, File installation) {
        this.engine = engine;
        this.installation = installation;
        try {
            this.absence = start();
        } catch (IOException | SQLException e) {
            throw new IllegalStateException(engine + " did not start", e);
        }
    }

    private String start() throws IOException, SQLException {
        String only = System.getProperty("tck.engines", engine.name());
        if (!only.toUpperCase(Locale.ROOT).contains(engine.name())) {
            return "left out by -Dtck.engines";
        }
        String given = System.getProperty("tck.url", "").replace("jdbc:dlproxy:", "jdbc:");
        if (installation != null) {
            InstalledPostgres postgres = new InstalledPostgres(installation);
            cleanUps.push(postgres);
            adminUrl = postgres.url();
        } else if (engine != Engine.DUCKDB
                && given.startsWith("jdbc:" + engine.name().toLowerCase(Locale.ROOT))) {
            adminUrl = given;
        } else if (engine == Engine.POSTGRESQL) {
            EmbeddedPostgres postgres =
                    EmbeddedPostgres.builder().setLocaleConfig("locale", "C").start();
            cleanUps.push(postgres);
            adminUrl = postgres.getJdbcUrl("postgres", "postgres");
        } else if (engine == Engine.SQLSERVER) {
            if (System.getProperty("tck.image") == null
                    && !DockerClientFactory.instance().isDockerAvailable()) {
                return "there is no Docker, and no -Dtck.url=jdbc:sqlserver://...";
            }
            MSSQLServerContainer container = new MSSQLServerContainer(
                            System.getProperty("tck.image", "mcr.microsoft.com/mssql/server:2022-latest"))
                    .acceptLicense();
            container.start();
            cleanUps.push(container);
            adminUrl = container.getJdbcUrl() + ";user=" + container.getUsername() + ";password={"
                    + container.getPassword() + "}";
        }
        if (engine != Engine.DUCKDB) {
            create(database, engine == Engine.POSTGRESQL ? " ENCODING 'UTF8' TEMPLATE template0" : "");
        }
        try (Connection connection =
                DriverManager.getConnection(engine == Engine.DUCKDB ? "jdbc:duckdb:" : url(database))) {
            String query = engine == Engine.SQLSERVER ? "SELECT @@VERSION" : "SELECT version()";
            version = Rows.of(connection, query).get(0).lines().findFirst().orElse("");
            if (engine == Engine.POSTGRESQL) {
                run(
                        connection,
                        "CREATE COLLATION public.loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false)");
            }
        }
        return null;
    }

    /** A PostgreSQL that compiles queries just in time, which the embedded one cannot: Debian's or Ubuntu's, if installed. */
    Optional<Server> withJit() {
        if (withJit == null) {
            withJit = InstalledPostgres.withJit()
                    .map(version -> new Server(engine, version))
                    .orElse(null);
            Optional.ofNullable(withJit).ifPresent(cleanUps::push);
        }
        return Optional.ofNullable(withJit);
    }

    /** Creates a database that is dropped when the suite ends. */
    String create(String name, String options) throws SQLException {
        admin("CREATE DATABASE " + engine.quote(name) + options);
        cleanUps.push(() ->
                admin("DROP DATABASE " + engine.quote(name) + (engine == Engine.POSTGRESQL ? " WITH (FORCE)" : "")));
        return url(name);
    }

    private String url(String name) {
        return engine == Engine.POSTGRESQL
                ? adminUrl.replaceFirst("(//[^/]*/)[^?]*", "$1" + name)
                : adminUrl.replaceAll("(?i);database(Name)?=[^;]*", "") + ";databaseName=" + name;
    }

    /** The URL of an empty database that has the usual schemas. */
    String emptied(Path folder) throws SQLException {
        String url = engine == Engine.DUCKDB ? "jdbc:duckdb:" + folder.resolve("tck.db") : url(database);
        try (Connection connection = DriverManager.getConnection(url)) {
            if (engine == Engine.SQLSERVER) {
                String drops =
                        "SELECT 'DROP ' + CASE type WHEN 'U' THEN 'TABLE ' WHEN 'V' THEN 'VIEW ' WHEN 'P' THEN 'PROCEDURE ' ELSE 'FUNCTION ' END"
                                + " + QUOTENAME(SCHEMA_NAME(schema_id)) + '.' + QUOTENAME(name) FROM sys.objects"
                                + " WHERE type IN ('U', 'V', 'IF', 'TF', 'FN', 'P') AND is_ms_shipped = 0 ORDER BY CASE type WHEN 'U' THEN 1 ELSE 0 END, object_id DESC";
                for (String drop : Rows.of(connection, drops)) {
                    run(connection, drop);
                }
                run(connection, "DROP SEQUENCE IF EXISTS dlproxy.load_id");
                run(connection, "DROP SCHEMA IF EXISTS dlproxy");
            } else if (engine == Engine.POSTGRESQL) {
                for (String schema : Rows.of(
                        connection,
                        "SELECT quote_ident(nspname) FROM pg_namespace WHERE nspname !~ '^(pg_|public|information)'")) {
                    run(connection, "DROP SCHEMA " + schema + " CASCADE");
                }
                for (String table : Rows.of(
                        connection, "SELECT quote_ident(tablename) FROM pg_tables WHERE schemaname = 'public'")) {
                    run(connection, "DROP TABLE IF EXISTS public." + table + " CASCADE");
                }
            }
            for (String schema : SCHEMAS) {
                createSchema(connection, schema);
            }
        }
        return url;
    }

    void createSchema(Connection connection, String schema) throws SQLException {
        String create = "CREATE SCHEMA " + engine.quote(schema);
        run(
                connection,
                engine == Engine.SQLSERVER ? "IF SCHEMA_ID('" + schema + "') IS NULL EXEC('" + create + "')" : create);
    }

    private void admin(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(adminUrl)) {
            run(connection, sql);
        }
    }

    static void run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            boolean rows = statement.execute(sql);
            while (rows || statement.getUpdateCount() != -1) { // a later statement's error comes with its result
                rows = statement.getMoreResults();
            }
        }
    }

    @Override
    public void close() throws Exception {
        for (AutoCloseable cleanUp : cleanUps) {
            cleanUp.close();
        }
    }
}
