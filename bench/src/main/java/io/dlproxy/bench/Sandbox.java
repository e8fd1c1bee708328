package io.dlproxy.bench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.dlproxy.DataSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The benchmark's schema in one database. In SQL, {@code b.} names that schema, {@code md5(…)} hashes columns,
 * <code>{key}</code> lists the customers' key, and <code>{s=p}</code> says that two rows agree in it.
 */
final class Sandbox implements AutoCloseable {
    private static final Pattern HASH = Pattern.compile("md5\\(([^)]*)\\)");

    private static final Pattern SAME_KEY = Pattern.compile("\\{(\\w+)=(\\w+)}");

    final List<String> key;

    final String engine;
    private final DataSource source;
    private Connection connection;
    private final boolean transactSql;
    private final Path catalog = Files.createTempFile("dlproxy-bench", ".yaml");
    private final Set<String> tables = new LinkedHashSet<>();

    /** Those of dlproxy's own tables that were there before, and are left alone. */
    private final List<String> foreign;

    Sandbox(String url, List<String> key) throws SQLException, IOException {
        this.key = key;
        try (InputStream in = requireNonNull(Sandbox.class.getResourceAsStream("catalog.yaml"))) {
            Files.writeString(
                    catalog, new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("[id]", key.toString()));
        }
        source = new DataSource(url);
        source.setCatalog(catalog.toString());
        connection = source.getConnection();
        String product = connection.getMetaData().getDatabaseProductName();
        transactSql = product.contains("SQL Server");
        engine = transactSql && rows("SELECT @@VERSION").get(0).contains("Babelfish") ? "Babelfish" : product;
        run(
                transactSql
                        ? "IF SCHEMA_ID('dlproxy_bench') IS NULL EXEC('CREATE SCHEMA dlproxy_bench')"
                        : "CREATE SCHEMA IF NOT EXISTS dlproxy_bench");
        foreign = ownTables();
    }

    boolean isDuckDb() {
        return engine.equals("DuckDB");
    }

    String spell(String sql) {
        String keyed = SAME_KEY.matcher(sql.replace("{key}", String.join(", ", key)))
                .replaceAll(
                        rows -> key.stream().map("$1.%1$s = $2.%1$s"::formatted).collect(joining(" AND ")));
        String hashed = HASH.matcher(keyed)
                .replaceAll(columns -> transactSql
                        ? "HASHBYTES('MD5', CONCAT(" + columns.group(1).replace(",", ", '|',") + "))"
                        : "md5(concat_ws('|', $1))");
        String typed = transactSql
                ? hashed.replace(" timestamp", " datetime2")
                        .replace(" boolean", " bit")
                        .replace(" hash", " binary(16)")
                : hashed.replace(" hash", " varchar(32)");
        return inSchema(typed);
    }

    private static String inSchema(String text) {
        return text.replaceAll("\\bb\\.", "dlproxy_bench.");
    }

    /** A list of columns, each with the table's name before it. */
    static String qualified(String table, String columns) {
        return table + "." + columns.replace(", ", ", " + table + ".");
    }

    /** SQL for a timestamp that many days into 2020. */
    String day(String days) {
        return transactSql
                ? "DATEADD(day, " + days + ", CAST('2020-01-01' AS timestamp))"
                : "CAST('2020-01-01' AS timestamp) + (" + days + ") * INTERVAL '1 day'";
    }

    String hour(String hours) {
        return day(hours).replace("day", "hour");
    }

    /** Creates a table that is dropped at the end. */
    void create(String table, String columns) throws SQLException {
        tables.add(table);
        run("DROP TABLE IF EXISTS b." + table, "CREATE TABLE b." + table + " (" + columns + ")");
    }

    /** The tables that dlproxy keeps for one of the benchmark's. */
    List<String> keptFor(String table) throws SQLException {
        return ownTables().stream()
                .filter(own ->
                        own.matches("dlproxy\\.[a-z]+_" + table + "_\\p{XDigit}{8}_.*") && !foreign.contains(own))
                .toList();
    }

    /** Drops those, and deletes the table's rows in the load log. */
    void forget(String table) throws SQLException {
        for (String own : keptFor(table)) {
            run("DROP TABLE " + own);
        }
        if (ownTables().contains("dlproxy.load_log")) {
            run("DELETE FROM dlproxy.load_log WHERE table_name = 'b." + table + "'");
        }
    }

    private List<String> ownTables() throws SQLException {
        return rows("SELECT table_name FROM information_schema.tables WHERE table_schema = 'dlproxy'").stream()
                .map(row -> "dlproxy." + row.replace("|", ""))
                .toList();
    }

    /** Creates the table {@code numbers}, with at least so many from 0 on. */
    void numbers(int least) throws SQLException {
        create("numbers", "n int NOT NULL");
        run("INSERT INTO b.numbers VALUES (0)");
        for (int count = 1; count < least; count *= 2) {
            run("INSERT INTO b.numbers SELECT n + " + count + " FROM b.numbers");
        }
    }

    /** Replaces the catalog by one of these objects, each a line of YAML. */
    void objects(List<String> objects) throws SQLException, IOException {
        Files.writeString(catalog, inSchema("version: 1\nobjects:\n  " + String.join("\n  ", objects) + "\n"));
        reconnect();
    }

    /** A new connection reads the catalog and the tables' definitions anew. */
    void reconnect() throws SQLException {
        Connection next = source.getConnection(); // first, as the last connection ends a database in memory
        connection.close();
        connection = next;
    }

    Connection connection() {
        return connection;
    }

    /** The engine, and for PostgreSQL whether it compiles queries just in time. */
    String description() throws SQLException {
        return engine.equals("PostgreSQL")
                ? engine + (rows("SELECT 1 WHERE pg_jit_available()").isEmpty() ? ", JIT off" : ", JIT on")
                : engine;
    }

    /** Leaves a table as the engine's own maintenance would, some time after a load. SQL Server needs no help. */
    void settle(String table) throws SQLException {
        run(settling(table).toArray(String[]::new));
    }

    List<String> settling(String table) {
        return transactSql
                ? List.of()
                : List.of((engine.equals("PostgreSQL") ? "VACUUM ANALYZE " : "ANALYZE ")
                        + (table.contains(".") ? table : "b." + table));
    }

    void run(String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(spell(sql));
            }
        }
    }

    List<String> rows(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return rows(statement.executeQuery(spell(sql)));
        }
    }

    /** Every value is fetched. Checksums are left out of the text, as each contender has its own recipe. */
    static List<String> rows(ResultSet result) throws SQLException {
        ResultSetMetaData columns = result.getMetaData();
        int count = columns.getColumnCount();
        int compared = columns.getColumnLabel(count).equalsIgnoreCase("checksum") ? count - 1 : count;
        List<String> rows = new ArrayList<>();
        while (result.next()) {
            StringBuilder row = new StringBuilder();
            for (int i = 1; i <= count; i++) {
                String value = result.getString(i);
                row.append(i <= compared ? value : "").append('|');
            }
            rows.add(row.toString());
        }
        return rows;
    }

    @Override
    public void close() throws SQLException, IOException {
        Connection last = connection;
        try (last) {
            for (String table : tables) {
                run("DROP TABLE b." + table);
                forget(table);
            }
            run("DROP SCHEMA dlproxy_bench");
        } finally {
            Files.delete(catalog);
        }
    }
}
