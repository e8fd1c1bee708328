package io.dlproxy.bench.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.TimeUnit;
import org.h2.jdbcx.JdbcDataSource;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** SQL without a virtual object, on H2 in memory, which is fast enough for a wrapper's cost to show. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(5)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class PlainSql {
    private static final int ROWS = 10_000;

    @Param
    public Contender contender = Contender.RAW;

    private Connection connection;
    private PreparedStatement all;

    @Setup
    @Initializer
    public void open() throws SQLException, IOException {
        // With a catalog, every statement is also searched for old names.
        Path catalog = Files.writeString(
                Files.createTempFile("dlproxy-bench", ".yaml"), "views: {dbo.Customer: PSA_CURRENT(customer)}");
        catalog.toFile().deleteOnExit();
        JdbcDataSource h2 = new JdbcDataSource();
        h2.setURL("jdbc:h2:mem:");
        connection = contender.around(h2, catalog).getConnection();
        try (Statement statement = connection.createStatement()) {
            statement.execute(
                    "CREATE TABLE item (id int PRIMARY KEY, name varchar(20), amount bigint, price double precision)");
            statement.execute(
                    "INSERT INTO item SELECT x, 'item ' || x, x * 1000, x / 4.0 FROM SYSTEM_RANGE(1, " + ROWS + ")");
        }
        all = connection.prepareStatement("SELECT id, name, amount, price FROM item");
    }

    @TearDown
    public void close() throws SQLException {
        connection.close();
    }

    @Benchmark
    public boolean statement() throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement("SELECT name FROM item WHERE id = ?")) {
            statement.setInt(1, 1);
            try (ResultSet rows = statement.executeQuery()) {
                return rows.next();
            }
        }
    }

    /** H2 keeps the result of an unchanged query, so nearly all of the time goes into reading it. */
    @Benchmark
    @OperationsPerInvocation(ROWS)
    public void row(Blackhole sink) throws SQLException {
        try (ResultSet rows = all.executeQuery()) {
            while (rows.next()) {
                sink.consume(rows.getInt(1));
                sink.consume(rows.getString(2));
                sink.consume(rows.getLong(3));
                sink.consume(rows.getDouble(4));
            }
        }
    }
}
