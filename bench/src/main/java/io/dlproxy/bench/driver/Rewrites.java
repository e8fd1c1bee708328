package io.dlproxy.bench.driver;

import io.dlproxy.DataSource;
import io.dlproxy.runtime.session.CachedRewrites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Turning a statement with a virtual object into SQL for DuckDB, without running it. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class Rewrites {
    private static final String QUERY = "SELECT * FROM LDA_DELTA(customer) WHERE id = ";

    private Path catalog;
    private Connection connection;
    private Connection real;
    private CachedRewrites cache;
    private int literal;

    @Setup
    @Initializer
    public void open() throws SQLException, IOException {
        catalog = Files.writeString(
                Files.createTempFile("dlproxy-bench", ".yaml"),
                "{version: 1, objects: {customer: {key: [id], source: src_customer, psa: psa_customer}}}");
        // The tables are made past dlproxy, so that the first rewrite is the first text that it sees.
        String url = "jdbc:duckdb:memory:rewrites";
        real = DriverManager.getConnection(url);
        try (Statement statement = real.createStatement()) {
            statement.execute("""
                    CREATE TABLE src_customer (id int, name varchar, city varchar, balance decimal(12, 2));
                    CREATE TABLE psa_customer (id int, name varchar, city varchar, balance decimal(12, 2),
                      inscription_timestamp timestamp, change_data_indicator char(1), PRIMARY KEY (id, inscription_timestamp))
                    """);
            DataSource source = new DataSource(url);
            source.setCatalog(catalog.toString());
            connection = source.getConnection();
            cache = new CachedRewrites(real, catalog.toString());
        }
    }

    @TearDown
    public void close() throws SQLException, IOException {
        connection.close();
        real.close();
        Files.delete(catalog);
    }

    @Benchmark
    public String seen() throws SQLException {
        return cache.rewrite(QUERY + 0);
    }

    /** With the round trip that checks the tables, which each run of a statement makes. */
    @Benchmark
    public String checked() throws SQLException {
        return connection.nativeSQL(QUERY + 0);
    }

    /** With that round trip too. */
    @Benchmark
    @Warmup(iterations = 10, time = 1)
    public String fresh() throws SQLException {
        return connection.nativeSQL(QUERY + ++literal);
    }

    /** Includes loading the planner's classes, and reading the catalog and the tables' definitions. */
    @Benchmark
    @BenchmarkMode(Mode.SingleShotTime)
    @OutputTimeUnit(TimeUnit.MILLISECONDS)
    @Fork(6)
    @Warmup(iterations = 0)
    @Measurement(iterations = 1)
    public String first() throws SQLException {
        return checked();
    }
}
