package io.dlproxy.bench;

import io.dlproxy.bench.driver.DriverCost;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "bench/run",
        mixinStandardHelpOptions = true,
        description = "Times dlproxy beside the SQL that it replaces.")
public final class Bench implements Callable<Integer> {
    @Option(
            names = "--url",
            description =
                    "A JDBC URL, whose schema dlproxy_bench is used; or duckdb or postgresql, to start one. Default: both.")
    private List<String> urls = List.of("duckdb", "postgresql");

    @Option(names = "--keys", description = "Default: 500,000 on DuckDB and 200,000 on a server.")
    private int keys;

    @Option(names = "--versions", description = "Versions of each key. Default: 6.")
    private int versions = 6;

    @Option(names = "--text-keys", description = "Key the rows by text, not by a number.")
    private boolean textKeys;

    @Option(names = "--composite-keys", description = "Key the rows by two columns.")
    private boolean compositeKeys;

    @Option(names = "--columns", description = "Attributes of each row. Default: 7.")
    private int width = 7;

    @Option(names = "--skewed", description = "Give only 2%% of the keys more than two versions.")
    private boolean skewed;

    @Option(
            names = "--browsing",
            description = "Instead, time connecting and browsing with a catalog of 2,000 objects.")
    private boolean browsing;

    @Option(
            names = "--growth",
            description = "Instead, show how the time grows with references, one key's versions, and columns.")
    private boolean growth;

    @Option(
            names = "--operations",
            description =
                    "Instead, time the load log, an undo and an erasure, and count what is kept for a feed. --only takes log, kept, undo and erase.")
    private boolean operations;

    @Option(
            names = "--driver",
            description = "Instead, measure the driver's own cost with JMH, beside P6Spy and datasource-proxy.")
    private boolean driver;

    @Option(names = "--runs", description = "Timed runs, of which the median counts. Default: 5.")
    private int runs = 5;

    @Option(
            names = "--only",
            split = ",",
            description = "Run only the workloads whose name holds one of these, as in delta,load.")
    private List<String> only = List.of("");

    @Option(names = "--cross-server", description = "Instead, compare 5 million keys across two PostgreSQL servers.")
    private boolean crossServer;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        if (driver) {
            DriverCost.run();
            return 0;
        }
        if (crossServer) {
            try (EmbeddedPostgres warehouse = postgres();
                    EmbeddedPostgres source = postgres()) {
                CrossServer.run(url(warehouse), url(source), keys > 0 ? keys : 5_000_000, textKeys, runs);
            }
            return 0;
        }
        if (!growth && !operations) {
            System.out.println(browsing ? Browsing.HEADER : Race.HEADER);
        }
        for (String url : urls) {
            if (url.equals("postgresql")) {
                try (EmbeddedPostgres postgres = postgres()) {
                    run(url(postgres));
                }
            } else {
                run(url.equals("duckdb") ? "jdbc:duckdb::memory:bench" : url);
            }
        }
        return 0;
    }

    private static EmbeddedPostgres postgres() throws IOException {
        // As by default. Otherwise a VACUUM just after a commit would mark no page as visible to all.
        return EmbeddedPostgres.builder()
                .setServerConfig("synchronous_commit", "on")
                .setLocaleConfig("locale", "C")
                .start();
    }

    private static String url(EmbeddedPostgres postgres) {
        return postgres.getJdbcUrl("postgres", "postgres");
    }

    private void run(String url) throws SQLException, IOException {
        try (Sandbox sandbox = new Sandbox(url, compositeKeys ? List.of("id", "part") : List.of("id"))) {
            if (browsing) {
                new Browsing(sandbox, url, runs).run();
                return;
            }
            if (growth) {
                new Growth(sandbox, runs, only).run();
                return;
            }
            Customers data = new Customers(
                    sandbox,
                    keys > 0 ? keys : sandbox.isDuckDb() ? 500_000 : 200_000,
                    versions,
                    textKeys,
                    width,
                    skewed);
            data.create();
            Race race = new Race(sandbox, runs, only);
            if (operations) {
                new Operations(sandbox, data, race).run();
                return;
            }
            new DeltaWorkloads(sandbox, data).run(race);
            new JoinWorkloads(sandbox, data).run(race);
            new LoadWorkloads(sandbox, data).run(race);
        }
    }
}
