package io.dlproxy.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** How the time grows with the references of a join, the versions of one key, and the columns of a table. */
final class Growth {
    private static final String TECHNICAL =
            "inscription_timestamp timestamp NOT NULL, change_data_indicator char(1) NOT NULL";
    private static final String KEY = "PRIMARY KEY (id, inscription_timestamp)";

    private final Sandbox sandbox;
    private final int runs;
    private final List<String> only;

    /** Each workload's times, one for each size so far. */
    private final Map<String, List<Double>> millis = new LinkedHashMap<>();

    Growth(Sandbox sandbox, int runs, List<String> only) {
        this.sandbox = sandbox;
        this.runs = runs;
        this.only = only;
    }

    @FunctionalInterface
    private interface AtSize {
        void measure(int size) throws SQLException, IOException;
    }

    void run() throws SQLException, IOException {
        sandbox.numbers(100_000);
        table("references", List.of(10, 30, 63), this::references);
        table("versions", List.of(10_000, 100_000), this::versions);
        // PostgreSQL selects 1,664 values at most, and a delta compares two for each column.
        table("columns", sandbox.isDuckDb() ? List.of(100, 1000) : List.of(50, 500), this::columns);
    }

    private void table(String unit, List<Integer> sizes, AtSize workloads) throws SQLException, IOException {
        if (only.stream().noneMatch(unit::contains)) {
            return;
        }
        workloads.measure(sizes.get(0)); // warms up the JVM
        millis.clear();
        for (int size : sizes) {
            workloads.measure(size);
        }
        System.out.printf(
                Locale.ROOT,
                "%n| %s | %s | Times as long, for %.1f times the %s |%n|---|%s%n",
                sandbox.description(),
                sizes.stream()
                        .map(size -> String.format(Locale.ROOT, "%,d %s", size, unit))
                        .collect(joining(" | ")),
                (double) sizes.get(sizes.size() - 1) / sizes.get(0),
                unit,
                "--:|".repeat(sizes.size() + 1));
        millis.forEach((workload, times) -> System.out.printf(
                Locale.ROOT,
                "| %s | %s | %.1f |%n",
                workload,
                times.stream()
                        .map(time -> String.format(Locale.ROOT, "%,.0f ms", time))
                        .collect(joining(" | ")),
                times.get(times.size() - 1) / times.get(0)));
    }

    /** 200 root keys and 20 keys in each referenced table, with 2 versions each. All tables change at the same two moments. */
    private void references(int count) throws SQLException, IOException {
        List<String> objects = new ArrayList<>();
        for (int i = 1; i <= count; i++) {
            psa("t" + i, "next_id int", "k.n", 20, 2, "v.n * 48");
            objects.add("leaf%1$d: {psa: b.t%1$d}".formatted(i));
            objects.add("link%1$d: {psa: b.t%1$d%2$s}"
                    .formatted(i, i < count ? ", references: {" + link(i + 1) + "}" : ""));
        }
        psa("root", "next_id int", "k.n % 20", 200, 2, "v.n * 24");
        objects.add("chained: {psa: b.root, references: {" + link(1) + "}}");
        objects.add("direct: {psa: b.root, references: {"
                + list(count, i -> "r%1$d: {object: leaf%1$d, columns: [next_id]}".formatted(i)) + "}}");
        sandbox.objects(objects);
        for (String root : List.of("direct", "chained")) {
            time("joined history, " + root, "SELECT * FROM PSA_JOINED(" + root + ")", 600);
            time("joined state, " + root, "SELECT * FROM PSA_JOINED_AS_OF(" + root + ", '2020-02-01')", 200);
        }
    }

    private static String link(int number) {
        return "r%1$d: {object: link%1$d, columns: [next_id]}".formatted(number);
    }

    /** One key in each table. The tables change in turn, but for {@code still}, which has one version. */
    private void versions(int count) throws SQLException, IOException {
        psa("root", "next_id int", "0", 1, count, "v.n * 2 + 1");
        psa("t1", "next_id int", "0", 1, count, "v.n * 2");
        psa("still", "next_id int", "0", 1, 1, "0");
        sandbox.objects(List.of(
                "near: {psa: b.root, references: {" + link(1) + "}}",
                "far: {psa: b.root, references: {still: {columns: [next_id]}}}",
                "still: {psa: b.still, references: {" + link(1) + "}}",
                "link1: {psa: b.t1}"));
        String last = "SELECT COUNT(*), MAX(r1_next_id), MAX(timeline_from) FROM PSA_JOINED(%s)%s HAVING COUNT(*) = "
                + (2 * count - 1);
        time("joined history", last.formatted("near", ""), 1);
        time("joined history, one key", last.formatted("near", " WHERE id = 0"), 1);
        time("joined history, a reference's reference", last.formatted("far", ""), 1);
    }

    /** 100 keys with one version, all of which the source changes. */
    private void columns(int count) throws SQLException, IOException {
        String columns = list(count, i -> "c" + i + (i % 2 == 0 ? " int" : " varchar(10)"));
        String values = list(count, i -> i % 2 == 0 ? "k.n % 7" : "NULL");
        sandbox.create("wide_source", "id int NOT NULL, " + columns + ", changed_at timestamp");
        sandbox.run("INSERT INTO b.wide_source SELECT k.n, " + values.replace("% 7", "% 7 + 1") + ", "
                + sandbox.day("9") + " FROM b.numbers k WHERE k.n < 100");
        psa("wide", columns, values, 100, 1, "0");
        sandbox.create(
                "wide_feed",
                "id int NOT NULL, " + columns + ", source_timestamp timestamp, " + TECHNICAL + ", checksum hash, "
                        + KEY);
        sandbox.objects(List.of(
                "wide: {source: b.wide_source, psa: b.wide, ignore: [changed_at]}",
                "feed: {changes: {table: b.wide_source, timestamp: changed_at}, psa: b.wide_feed}",
                "loaded: {source: b.wide_source, psa: b.wide_feed, ignore: [changed_at]}",
                "joined: {psa: b.wide, references: {r: {object: wide, columns: [c2]}}}"));
        for (String call : List.of(
                "LDA_DELTA(wide)",
                "LDA_CONDENSED(feed)",
                "PSA_CURRENT(wide)",
                "PSA_HISTORY(wide)",
                "PSA_JOINED(joined)")) {
            time(call.replaceFirst("\\(.*", ""), "SELECT * FROM " + call, 100);
        }
        time("LOAD of an extract", "CALL dlproxy.LOAD(loaded)", 1, "DELETE FROM b.wide_feed");
        time("LOAD of a feed", "CALL dlproxy.LOAD(feed)", 1, "DELETE FROM b.wide_feed");
    }

    /** A PSA without statistics. The SQL for its values and its timestamps' hours can read key k.n and version v.n. */
    private void psa(String table, String columns, String values, int keys, int versions, String hours)
            throws SQLException {
        sandbox.create(table, "id int NOT NULL, " + columns + ", " + TECHNICAL + ", " + KEY);
        sandbox.run("INSERT INTO b.%s SELECT k.n, %s, %s, 'C' FROM b.numbers k, b.numbers v WHERE k.n < %d AND v.n < %d"
                .formatted(table, values, sandbox.hour(hours), keys, versions));
    }

    private static String list(int count, IntFunction<String> item) {
        return IntStream.rangeClosed(1, count).mapToObj(item).collect(joining(", "));
    }

    /** A connection's first statement: the time includes reading definitions, rewriting, planning, and fetching every value. */
    private void time(String workload, String sql, int expectedRows, String... before) throws SQLException {
        double[] times = new double[runs];
        for (int run = 0; run < runs; run++) {
            sandbox.run(before);
            sandbox.reconnect();
            long start = System.nanoTime();
            int rows = sandbox.rows(sql).size();
            times[run] = (System.nanoTime() - start) / 1e6;
            if (rows != expectedRows) {
                throw new IllegalStateException(sql + " gives " + rows + " rows, not " + expectedRows);
            }
        }
        millis.computeIfAbsent(workload, unused -> new ArrayList<>()).add(Race.median(times));
    }
}
