package io.dlproxy.tck.harness;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ListAssert;

/** One test's empty database, with the schemas src, lda, psa and dw, reached through dlproxy. */
public final class Db implements AutoCloseable {
    /** The technical columns that every PSA needs. */
    public static final String TECHNICAL = "inscription_timestamp #ts NOT NULL, change_data_indicator char(1) NOT NULL";

    public final Engine engine;
    public final Path folder;
    private final Server server;
    private final String realUrl;
    private final List<Connection> opened = new ArrayList<>();
    private Path catalog;
    private Connection connection;

    Db(Server server) throws IOException, SQLException {
        this(server, "");
    }

    private Db(Server server, String urlSuffix) throws IOException, SQLException {
        this.server = server;
        this.engine = server.engine;
        this.folder = Files.createTempDirectory("dlproxy-tck");
        this.realUrl = server.emptied(folder) + urlSuffix;
    }

    /**
     * An empty database on a PostgreSQL that compiles each query whose estimated cost is above the given one, for the
     * caller to close. Skips the test if there is no such server.
     */
    public Db withJitAbove(int cost) throws IOException, SQLException {
        Optional<Server> compiling = server.withJit();
        assumeFalse(compiling.isEmpty(), "no PostgreSQL with JIT is installed; Debian's package postgresql has one");
        Db db = new Db(compiling.get(), "&options=-c%20jit=on%20-c%20jit_above_cost=" + cost);
        db.expect("SELECT 1 WHERE pg_jit_available()", "1");
        return db;
    }

    public boolean has(Capability capability) {
        return engine.has(capability);
    }

    /** For what a test spells in one engine's own syntax. What an engine can do is a {@link Capability}. */
    public boolean is(Engine other) {
        return engine == other;
    }

    public boolean isBabelfish() {
        return server.version.contains("Babelfish");
    }

    /** Skips the test where Babelfish stands in for SQL Server and differs from it. */
    public void notOnBabelfish(String difference) {
        assumeFalse(isBabelfish(), "Babelfish " + difference);
    }

    public String realUrl() {
        return realUrl;
    }

    public String url() {
        return url(realUrl);
    }

    /** Our URL for a real one, with this test's catalog. */
    public String url(String real) {
        String separator = is(Engine.POSTGRESQL) ? (real.contains("?") ? "&" : "?") : ";";
        return real.replaceFirst("jdbc:", "jdbc:dlproxy:")
                + (catalog == null ? "" : separator + "dlproxy.catalog=" + catalog);
    }

    /** Writes the catalog file, and leaves the connection behind so that it is seen at once. */
    public Path catalog(String yaml) throws IOException {
        catalog = Files.writeString(folder.resolve("dlproxy.yaml"), yaml);
        connection = null;
        return catalog;
    }

    /** A catalog of these objects, each a line of YAML. */
    public void objects(String... objects) throws IOException {
        catalog("version: 1\nobjects:\n  " + String.join("\n  ", objects) + "\n");
    }

    public Connection connection() throws SQLException {
        if (connection == null) {
            connection = connect(url());
        }
        return connection;
    }

    /** A further connection, closed with the test. */
    public Connection connect(String url) throws SQLException {
        opened.add(DriverManager.getConnection(url));
        return opened.get(opened.size() - 1);
    }

    /** Closes all connections, so that another process can open DuckDB's file. */
    public void disconnect() throws SQLException {
        for (Connection open : opened) {
            open.close();
        }
        opened.clear();
        connection = null;
    }

    /** The real URL of a further database on this server. */
    public String database(String name, String options) throws SQLException {
        return is(Engine.DUCKDB) ? "jdbc:duckdb:" + folder.resolve(name + ".db") : server.create(name, options);
    }

    /** Lets the connection read a {@link #database}, which DuckDB must attach first. */
    public void attach(String name) throws SQLException {
        if (is(Engine.DUCKDB)) {
            run("ATTACH IF NOT EXISTS '" + folder.resolve(name + ".db") + "' AS " + engine.quote(name));
        }
    }

    /** Sets the session's time zone, on an engine that has one. */
    public void setTimeZone(Connection on, String zone) throws SQLException {
        if (has(Capability.SESSION_TIME_ZONE)) {
            run(on, "SET TimeZone = '" + zone + "'");
        }
    }

    /** The definition of a column that the database numbers. DuckDB does so with a sequence of that name. */
    public String identity(String sequence) throws SQLException {
        if (is(Engine.DUCKDB)) {
            run("CREATE SEQUENCE " + sequence);
            return "int DEFAULT nextval('" + sequence + "')";
        }
        return is(Engine.SQLSERVER) ? "int IDENTITY" : "int GENERATED ALWAYS AS IDENTITY";
    }

    public void schema(String name) throws SQLException {
        server.createSchema(connection(), name);
    }

    public void run(String... statements) throws SQLException {
        run(connection(), statements);
    }

    public void run(Connection on, String... statements) throws SQLException {
        for (String statement : statements) {
            Server.run(on, engine.spell(statement));
        }
    }

    /** Creates a PSA with these business columns, and the usual primary key. */
    public void psa(String name, String key, String columns) throws SQLException {
        run("CREATE TABLE psa." + name + " (" + columns + ", " + TECHNICAL + ", PRIMARY KEY (" + key
                + ", inscription_timestamp))");
    }

    public static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    public void insert(String table, List<?>... rows) throws SQLException {
        insertAll(table, List.of(rows));
    }

    public void insertAll(String table, List<? extends List<?>> rows) throws SQLException {
        for (int from = 0; from < rows.size(); from += 500) {
            Server.run(
                    connection(),
                    rows.subList(from, Math.min(from + 500, rows.size())).stream()
                            .map(row -> row.stream().map(engine::literal).collect(joining(", ", "(", ")")))
                            .collect(joining(", ", "INSERT INTO " + table + " VALUES ", "")));
        }
    }

    public List<String> rows(String sql, Object... parameters) throws SQLException {
        if (is(Engine.SQLSERVER)) {
            TransactSqlRules.checkExpansions(sql, connection().nativeSQL(sql));
        }
        return Rows.of(connection(), sql, parameters);
    }

    /** Asserts that the query gives exactly these rows, in any order. */
    public void expect(String sql, String... rows) throws SQLException {
        query(sql).containsExactlyInAnyOrder(rows);
    }

    public ListAssert<String> query(String sql, Object... parameters) throws SQLException {
        return assertThat(rows(sql, parameters)).as("%s on %s", sql, engine);
    }

    /** Calls a procedure, and asserts its counts, as {@code new|changed|deleted}. */
    public void call(String call, String counts) throws SQLException {
        assertThat(call(call)).as(call).isEqualTo(counts);
    }

    public String call(String call) throws SQLException {
        return rows("CALL dlproxy." + call).get(0).replaceFirst("^[^|]*\\|", "");
    }

    public List<String> labels(String table) throws SQLException {
        try (Statement statement = connection().createStatement()) {
            return Rows.labels(statement
                    .executeQuery("SELECT * FROM " + table + " WHERE 1 = 0")
                    .getMetaData());
        }
    }

    /** Asserts that the statement fails with all of these in its message, and that the connection lives on. */
    public AbstractThrowableAssert<?, ?> refuses(String sql, String... fragments) throws SQLException {
        AbstractThrowableAssert<?, ?> thrown = assertThatThrownBy(
                        () -> {
                            try (Statement statement = connection().createStatement()) {
                                if (statement.execute(sql)) {
                                    Rows.of(statement.getResultSet());
                                }
                            }
                        },
                        "%s",
                        sql)
                .isInstanceOfSatisfying(
                        SQLException.class,
                        e -> assertThat(String.valueOf(e.getSQLState()))
                                .doesNotStartWith("08")
                                .isNotEqualTo("0A000"))
                .hasMessageContainingAll(fragments);
        expect("SELECT 1", "1");
        return thrown;
    }

    @Override
    public void close() throws IOException, SQLException {
        disconnect();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
