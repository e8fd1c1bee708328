package io.dlproxy.bench;

import io.dlproxy.DataSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;

/** Deleted keys across two servers, beside merely reading both key columns. It runs in a JVM with a small heap. */
public final class CrossServer {
    private CrossServer() {}

    /** Fills both servers, with 0.5% of the keys gone from the source, and measures in a second process. */
    static void run(String warehouseUrl, String sourceUrl, int keys, boolean textKeys, int runs)
            throws SQLException, IOException, InterruptedException {
        try (Sandbox warehouse = new Sandbox(warehouseUrl, List.of("id"));
                Sandbox source = new Sandbox(sourceUrl, List.of("id"))) {
            for (Sandbox server : List.of(warehouse, source)) {
                server.create("person", "id " + (textKeys ? "varchar(20)" : "int") + " NOT NULL");
                server.run(
                        "INSERT INTO b.person SELECT " + (textKeys ? "'CU-' || n" : "n") + " FROM generate_series(1, "
                                + keys + ") n" + (server.equals(source) ? " WHERE n % 200 <> 7" : ""),
                        "ALTER TABLE b.person ADD PRIMARY KEY (id)");
                server.settle("person");
            }
            String java =
                    Path.of(System.getProperty("java.home"), "bin", "java").toString();
            Process child = new ProcessBuilder(
                            java,
                            "-Xmx128m",
                            "-cp",
                            System.getProperty("java.class.path"),
                            CrossServer.class.getName(),
                            warehouseUrl,
                            sourceUrl,
                            String.valueOf(runs))
                    .inheritIO()
                    .start();
            if (child.waitFor() != 0) {
                throw new IllegalStateException("the comparison failed");
            }
        }
    }

    public static void main(String[] arguments) throws SQLException, IOException {
        Path catalog = Files.writeString(Files.createTempFile("dlproxy-bench", ".yaml"), """
                connections: {other: {url: '%s'}}
                objects:
                  person: {key: [id], source: {connection: other, table: dlproxy_bench.person}, warehouse: dlproxy_bench.person}
                """.formatted(arguments[1]));
        DataSource warehouse = new DataSource(arguments[0]);
        warehouse.setCatalog(catalog.toString());
        int runs = Integer.parseInt(arguments[2]);
        double[] reading = new double[runs];
        double[] comparing = new double[runs];
        long keys = 0;
        for (int run = -1; run < runs; run++) {
            long start = System.nanoTime();
            keys = count(DriverManager.getConnection(arguments[0]), "SELECT id FROM dlproxy_bench.person");
            long gone = keys - count(DriverManager.getConnection(arguments[1]), "SELECT id FROM dlproxy_bench.person");
            long middle = System.nanoTime();
            if (count(warehouse.getConnection(), "SELECT * FROM DELETED_KEYS(person)") != gone) {
                throw new IllegalStateException("dlproxy found another number of deleted keys");
            }
            reading[Math.max(run, 0)] = (middle - start) / 1e6;
            comparing[Math.max(run, 0)] = (System.nanoTime() - middle) / 1e6;
        }
        Files.delete(catalog);
        System.out.printf(
                Locale.ROOT,
                "%n%,d keys on two servers, in a heap of 128 MB: compared in %,.0f ms, merely read in %,.0f ms; %.2f times as long%n",
                keys,
                Race.median(comparing),
                Race.median(reading),
                Race.median(comparing) / Race.median(reading));
    }

    private static long count(Connection opened, String sql) throws SQLException {
        try (Connection connection = opened;
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.setFetchSize(20_000);
            long count = 0;
            for (ResultSet rows = statement.executeQuery(sql); rows.next(); ) {
                count += rows.getObject(1) == null ? 0 : 1;
            }
            return count;
        }
    }
}
