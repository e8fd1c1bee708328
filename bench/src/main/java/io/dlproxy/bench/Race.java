package io.dlproxy.bench;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Times contenders in turn, checks that they agree, and prints one row of the table. */
record Race(Sandbox sandbox, int runs, List<String> only) {
    static final String HEADER = """
            | Engine | Workload | Rows | dlproxy | Textbook | Times faster | Best by hand | Times faster |
            |---|---|--:|--:|--:|--:|--:|--:|""";

    /** One way to do the work. Only {@code run} is timed; {@code rows} then gives what it has done. */
    interface Contender {
        default void prepare() throws SQLException {}

        List<String> run() throws SQLException;

        default List<String> rows(List<String> result) throws SQLException {
            return result;
        }
    }

    Contender query(String sql) {
        return () -> sandbox.rows(sql);
    }

    boolean includes(String workload) {
        return only.stream().anyMatch(workload::contains);
    }

    void run(String workload, Contender dlproxy, Contender textbook, List<Contender> byHand) throws SQLException {
        if (!includes(workload)) {
            return;
        }
        Timing timing = time(
                workload,
                Stream.concat(Stream.of(dlproxy, textbook), byHand.stream()).toList());
        double ours = timing.medians.get(0);
        String best = timing.medians.stream()
                .skip(2)
                .min(Comparator.naturalOrder())
                .map(time -> against(time, ours))
                .orElse(" | ");
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %,d | %,.1f ms | %s | %s |%n",
                sandbox.engine,
                workload,
                timing.rows,
                ours,
                against(timing.medians.get(1), ours),
                best);
    }

    /** How many rows all contenders gave, and each one's time in milliseconds. */
    record Timing(int rows, List<Double> medians) {}

    Timing time(String workload, List<Contender> all) throws SQLException {
        double[][] millis = new double[all.size()][runs];
        List<String> expected = null;
        for (int run = -1; run < runs; run++) { // the first round warms up, and checks the rows
            for (int i = 0; i < all.size(); i++) {
                Contender contender = all.get(i);
                contender.prepare();
                long start = System.nanoTime();
                List<String> result = contender.run();
                if (run >= 0) {
                    millis[i][run] = (System.nanoTime() - start) / 1e6;
                    continue;
                }
                List<String> rows = contender.rows(result).stream()
                        .map(row -> row.replaceAll("\\.0+\\|", "|")) // a type's scale is no difference
                        .sorted()
                        .toList();
                if (expected != null && !expected.equals(rows)) {
                    throw new IllegalStateException(
                            workload + ": contender " + i + " gives other rows than dlproxy, such as "
                                    + firstOnlyIn(rows, expected) + " for " + firstOnlyIn(expected, rows));
                }
                expected = rows;
            }
        }
        return new Timing(
                requireNonNull(expected).size(),
                Stream.of(millis).map(Race::median).toList());
    }

    private static String firstOnlyIn(List<String> rows, List<String> others) {
        Set<String> known = Set.copyOf(others);
        return rows.stream().filter(row -> !known.contains(row)).findFirst().orElse("none");
    }

    private static String against(double other, double ours) {
        return String.format(Locale.ROOT, "%,.1f ms | %.2f", other, other / ours);
    }

    static double median(double[] values) {
        return Arrays.stream(values)
                .sorted()
                .skip(values.length / 2)
                .findFirst()
                .orElseThrow();
    }
}
