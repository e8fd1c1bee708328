package io.dlproxy.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** What the load log adds to a load, how much is kept for a feed, and how long an undo and an erasure take. */
record Operations(Sandbox sandbox, Customers data, Race race) {
    private static final String TECHNICAL =
            ", source_timestamp timestamp NOT NULL, inscription_timestamp timestamp NOT NULL,"
                    + " inscription_record_id int NOT NULL, change_data_indicator char(1) NOT NULL, checksum hash";

    private enum Route {
        DIRECT("direct"),
        LANDING("through a landing table"),
        FEED("of a feed");

        final String description;

        Route(String description) {
            this.description = description;
        }
    }

    private interface Action {
        void run() throws SQLException;
    }

    /** Only {@code work} is timed. Contenders agree if {@code result} gives them the same rows. */
    private record Timed(Sandbox sandbox, Action before, Action work, String result) implements Race.Contender {
        @Override
        public void prepare() throws SQLException {
            before.run();
        }

        @Override
        public List<String> run() throws SQLException {
            work.run();
            return List.of();
        }

        @Override
        public List<String> rows(List<String> none) throws SQLException {
            return sandbox.rows(result);
        }
    }

    void run() throws SQLException, IOException {
        sandbox.create("src_before", data.definition() + ", PRIMARY KEY ({key})");
        sandbox.run("INSERT INTO b.src_before SELECT %s FROM b.numbers WHERE n < %d"
                .formatted(data.values("n", String.valueOf(data.versions() - 1)), data.keys()));
        sandbox.settle("src_before");
        sandbox.create("feed", data.definition() + ", changed_at timestamp NOT NULL, PRIMARY KEY ({key}, changed_at)");
        if (race.includes("log")) {
            header("Load | With the log, ms | Without, ms | Times as long");
            for (Route route : Route.values()) {
                logCost(route);
            }
        }
        if (race.includes("kept")) {
            header("Keys | Loads | Rows delivered | Rows in the PSA | Rows kept | For each key");
            keptForFeed(data.keys() / 100);
            keptForFeed(data.keys() / 10);
        }
        if (race.includes("undo") || race.includes("erase")) {
            header("Workload | dlproxy, ms | By hand, ms | Times as long");
            undoAndErase(Route.DIRECT);
            undoAndErase(Route.LANDING);
        }
    }

    /** Each contender has its own tables, and loads two extracts in turn, or a feed's next batch. */
    private void logCost(Route route) throws SQLException, IOException {
        create(route, "logged", "unlogged");
        compare("nightly, " + route.description, nightly(route, "logged"), nightly(route, "unlogged"));
        if (route == Route.FEED) {
            deliver(data.keys(), 1, 1, 0);
        }
        compare("first, " + route.description, first("logged"), first("unlogged"));
    }

    private Timed nightly(Route route, String object) {
        int[] night = {0};
        Action before = () -> {
            night[0]++;
            if (route == Route.FEED) {
                deliver(data.keys(), 5, 5, night[0]);
            }
            settle(object);
        };
        return new Timed(sandbox, before, () -> load(object + (night[0] % 2 == 0 ? "_back" : "")), summary(object));
    }

    private Timed first(String object) {
        Action before = () -> {
            for (String table : tables(object)) {
                sandbox.run("TRUNCATE TABLE " + table);
            }
        };
        return new Timed(sandbox, before, () -> load(object), summary(object));
    }

    private void load(String object) throws SQLException {
        if (object.startsWith("unlogged")) {
            Unlogged.load(sandbox.connection(), object);
        } else {
            sandbox.run("CALL dlproxy.LOAD(" + object + ")");
        }
    }

    /** Every load brings five rows for each key, and one change. */
    private void keptForFeed(int keys) throws SQLException, IOException {
        create(Route.FEED, "fed");
        sandbox.run("TRUNCATE TABLE b.psa_fed");
        for (int loads = 1; loads <= 40; loads++) {
            deliver(keys, 1, 5, loads);
            load("fed");
            if (loads == 1 || loads % 10 == 0) {
                long kept = 0;
                for (String table : sandbox.keptFor("psa_fed")) {
                    kept += count(table);
                }
                row(keys, loads, 5L * keys * loads, count("b.psa_fed"), kept, (double) kept / keys);
            }
        }
    }

    /** By hand, an undo neither looks for another loader's rows nor restores the landing table. */
    private void undoAndErase(Route route) throws SQLException, IOException {
        create(route, "ours", "manual");
        load("ours");
        load("manual");
        if (race.includes("undo")) {
            compare(
                    "undo, " + route.description,
                    new Timed(
                            sandbox,
                            () -> loadAndSettle("ours"),
                            () -> sandbox.run("CALL dlproxy.UNDO_LOAD(ours_back)"),
                            summary("ours")),
                    new Timed(
                            sandbox,
                            () -> loadAndSettle("manual"),
                            () -> sandbox.run(
                                    "DELETE FROM b.psa_manual WHERE inscription_timestamp = (SELECT MAX(inscription_timestamp) FROM b.psa_manual)",
                                    "DELETE FROM b.lda_manual"),
                            summary("manual")));
        }
        if (race.includes("erase")) {
            compare(
                    "erase, " + route.description,
                    erasing(
                            "ours",
                            n -> List.of("CALL dlproxy.ERASE(ours, "
                                    + data.key(n).stream()
                                            .map(part -> "'" + part + "'")
                                            .collect(joining(", ")) + ")")),
                    erasing(
                            "manual",
                            n -> List.of(
                                    "DELETE FROM b.psa_manual" + data.where(n),
                                    "DELETE FROM b.lda_manual" + data.where(n))));
        }
    }

    private void loadAndSettle(String object) throws SQLException {
        load(object + "_back");
        settle(object);
    }

    /** Each run takes the next of the keys that the extract has dropped. */
    private Timed erasing(String object, IntFunction<List<String>> statements) {
        int[] key = {7 - 200};
        return new Timed(
                sandbox,
                () -> key[0] += 200,
                () -> sandbox.run(statements.apply(key[0]).toArray(String[]::new)),
                summary(object));
    }

    /** Objects with a copy of the customers' history each. {@code <name>_back} loads the extract before into the same tables. */
    private void create(Route route, String... names) throws SQLException, IOException {
        List<String> objects = new ArrayList<>();
        for (String name : names) {
            sandbox.forget("psa_" + name);
            sandbox.create("lda_" + name, data.definition() + TECHNICAL);
            sandbox.create(
                    "psa_" + name,
                    data.definition() + TECHNICAL + ", PRIMARY KEY ({key}, "
                            + (route == Route.FEED ? "source_timestamp, " : "") + "inscription_timestamp)");
            sandbox.run("INSERT INTO b.psa_" + name + " SELECT " + data.columns()
                    + ", inscription_timestamp, inscription_timestamp, inscription_record_id, change_data_indicator, checksum"
                    + " FROM b.psa_customer");
            settle(name);
            String object = "{key: " + sandbox.key + ", checksumRecipe: exact, psa: b.psa_" + name
                    + (route == Route.LANDING ? ", landing: b.lda_" + name : "")
                    + (route == Route.FEED ? ", changes: {table: b.feed, timestamp: changed_at}}" : ", source: b.%s}");
            objects.add(name + ": " + object.replace("%s", "src_keyed"));
            objects.add(name + "_back: " + object.replace("%s", "src_before"));
        }
        sandbox.objects(objects);
    }

    /** Replaces the feed by a batch with so many rows for every {@code stride}th key, of which the first is a change. */
    private void deliver(int keys, int stride, int rows, int batch) throws SQLException {
        sandbox.run("TRUNCATE TABLE b.feed");
        for (int row = 0; row < rows; row++) {
            sandbox.run("INSERT INTO b.feed SELECT %s, %s FROM b.numbers WHERE n < %d AND n %% %d = 0"
                    .formatted(
                            data.values("n", String.valueOf(data.versions() + batch)),
                            sandbox.hour(String.valueOf(24 * (100 + batch) + row)),
                            keys,
                            stride));
        }
        sandbox.settle("feed");
    }

    private List<String> tables(String object) throws SQLException {
        return Stream.concat(Stream.of("b.psa_" + object, "b.lda_" + object), sandbox.keptFor("psa_" + object).stream())
                .toList();
    }

    private void settle(String object) throws SQLException {
        for (String table : tables(object)) {
            sandbox.settle(table);
        }
    }

    private static String summary(String object) {
        return "SELECT change_data_indicator, COUNT(*), SUM(credit) FROM b.psa_" + object
                + " GROUP BY change_data_indicator";
    }

    private long count(String table) throws SQLException {
        return Long.parseLong(
                sandbox.rows("SELECT COUNT(*) FROM " + table).get(0).replace("|", ""));
    }

    private void compare(String workload, Timed one, Timed other) throws SQLException {
        List<Double> millis = race.time(workload, List.of(one, other)).medians();
        row(workload, millis.get(0), millis.get(1), millis.get(0) / millis.get(1));
    }

    private static void header(String columns) {
        System.out.println("\n| Engine | " + columns + " |\n|---|---|"
                + "--:|".repeat((int) columns.chars().filter(c -> c == '|').count()));
    }

    private void row(Object... cells) {
        System.out.println(Stream.of(cells)
                .map(cell -> cell instanceof Double ratio
                        ? String.format(Locale.ROOT, "%.2f", ratio)
                        : cell instanceof Number count
                                ? String.format(Locale.ROOT, "%,d", count.longValue())
                                : cell.toString())
                .collect(joining(" | ", "| " + sandbox.engine + " | ", " |")));
    }
}
