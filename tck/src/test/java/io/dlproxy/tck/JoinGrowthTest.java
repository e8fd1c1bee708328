package io.dlproxy.tck;

import static io.dlproxy.tck.RandomHistoriesTest.check;
import static io.dlproxy.tck.harness.Db.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import io.dlproxy.tck.model.Dice;
import io.dlproxy.tck.model.JoinModel;
import io.dlproxy.tck.model.JoinModel.Link;
import io.dlproxy.tck.model.Model;
import io.dlproxy.tck.model.Row;
import io.dlproxy.tck.model.Row.KeyValue;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Joins of many references, and of keys with many versions. Growth is held by the plan, never by the clock. */
class JoinGrowthTest {
    private static final int DEFAULT_JIT_COST = 100_000;
    private static final LocalDateTime START = LocalDateTime.of(2020, 1, 1, 0, 0);
    private static final LocalDateTime OPEN = LocalDateTime.of(9999, 12, 31, 0, 0);

    /** More than one block of the largest size holds. */
    private static final int VERSIONS = 4200;

    @EngineTest
    void manyReferencesAreAsTheModelSays(Db db) throws Exception {
        manyReferences(db);
    }

    @EngineTest(Engine.POSTGRESQL)
    void manyReferencesAreAsTheModelSaysWithJitOn(Db db) throws Exception {
        try (Db compiling = db.withJitAbove(DEFAULT_JIT_COST)) {
            manyReferences(compiling);
        }
    }

    private static void manyReferences(Db db) throws Exception {
        Dice dice = new Dice(500);
        Model roots = RandomHistoriesTest.create(db, "root", 1, new Model(dice.history(4, 20, true), false, false));
        List<Model> tables = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            tables.add(RandomHistoriesTest.create(db, "t" + i, 1, linked(dice)));
        }
        for (int count : List.of(10, 30, 63)) {
            List<String> objects = new ArrayList<>();
            List<Link> direct = new ArrayList<>();
            List<Link> chain = List.of();
            for (int i = count; i > 0; i--) {
                objects.add(object("link" + i, "t" + i % 3, i < count ? reference(i + 1, "first", "") : ""));
                chain = List.of(new Link(Row::first, new JoinModel(tables.get(i % 3), null, chain)));
                JoinModel named =
                        new JoinModel(tables.get(i % 3), row -> Arrays.asList((Object) row.name()), List.of());
                direct.add(0, new Link(i % 2 == 0 ? Row::first : Row::second, named));
            }
            objects.add(object("chained", "root", reference(1, "first", "")));
            objects.add(object(
                    "direct",
                    "root",
                    list(count, i -> reference(i, i % 2 == 0 ? "first" : "second", ", select: [name]"))));
            db.objects(objects.toArray(String[]::new));
            compare(db, "direct", count, new JoinModel(roots, null, direct));
            compare(db, "chained", count, new JoinModel(roots, null, chain));
        }
    }

    /** Rows that all refer to one of their own few keys, and are seldom deletes, so that a chain reaches its end. */
    private static Model linked(Dice dice) {
        return new Model(
                dice.history(3, 18, true).stream()
                        .map(row -> {
                            KeyValue key = new KeyValue(row.key().id(), "a");
                            return new Row(
                                    key,
                                    row.name(),
                                    row.note(),
                                    key,
                                    row.second(),
                                    row.effective(),
                                    row.sourceTime(),
                                    row.inscribed(),
                                    row.recordId(),
                                    row.deleted() && dice.chance(3));
                        })
                        .toList(),
                false,
                false);
    }

    private static void compare(Db db, String root, int count, JoinModel model) throws SQLException {
        List<String> own = db.labels("PSA_HISTORY(" + root + ")");
        String names = ", " + list(count, i -> "r" + i + "_name");
        String history = "SELECT " + String.join(", ", own) + names + " FROM PSA_JOINED(" + root + ")";
        List<List<Object>> expected = model.history();
        assertThat(expected).as("the last reference finds a row").anyMatch(row -> row.get(row.size() - 1) != null);
        check(db, count, history, expected);
        check(
                db,
                count,
                history + " WHERE id = 1",
                expected.stream().filter(row -> row.get(0).equals(1)).toList());
        LocalDateTime at = LocalDateTime.of(2024, 2, 2, 0, 0);
        check(
                db,
                count,
                history + " WHERE timeline_from <= '2024-02-02' AND timeline_to > '2024-02-02'",
                expected.stream()
                        .filter(row ->
                                !at.isBefore((LocalDateTime) row.get(13)) && at.isBefore((LocalDateTime) row.get(14)))
                        .toList());
        check(
                db,
                count,
                "SELECT " + String.join(", ", own.subList(0, 9)) + names + " FROM PSA_JOINED_AS_OF(" + root
                        + ", '2024-02-02')",
                model.asOf(at));
    }

    private static String object(String name, String table, String references) {
        return name + ": {key: [id, code], psa: psa." + table
                + (references.isEmpty() ? "" : ", references: {" + references + "}") + "}";
    }

    private static String reference(int number, String columns, String more) {
        return "r%1$d: {object: link%1$d, columns: [%2$s_id, %2$s_code]%3$s}".formatted(number, columns, more);
    }

    private static String list(int count, IntFunction<String> item) {
        return IntStream.rangeClosed(1, count).mapToObj(item).collect(joining(", "));
    }

    /** An exponential plan would be thousands of times as long, and an estimate that compounds would have it compiled. */
    @EngineTest(Engine.POSTGRESQL)
    void neitherThePlanNorItsCostExplodes(Db db) throws Exception {
        db.psa("t", "id", "id int NOT NULL, next_id int");
        db.insertAll(
                "psa.t",
                IntStream.range(0, 400)
                        .mapToObj(i -> row(i / 2, i / 2, START.plusDays(i % 2), "C"))
                        .toList());
        List<Integer> sizes = new ArrayList<>();
        for (int count : List.of(6, 12, 63)) {
            List<String> objects = new ArrayList<>(List.of("leaf: {psa: psa.t}", "link" + count + ": {psa: psa.t}"));
            for (int i = 0; i < count; i++) {
                objects.add("link%d: {psa: psa.t, references: {r%2$d: {object: link%2$d, columns: [next_id]}}}"
                        .formatted(i, i + 1));
            }
            objects.add("direct: {psa: psa.t, references: {"
                    + list(count, i -> "r" + i + ": {object: leaf, columns: [next_id]}") + "}}");
            db.objects(objects.toArray(String[]::new));
            db.run("SET statement_timeout = '2min'");
            int size = 0;
            for (String root : List.of("direct", "link0")) {
                for (String rows : List.of(
                        "PSA_JOINED(%s)",
                        "PSA_JOINED(%s) WHERE timeline_from <= '2020-02-01' AND timeline_to > '2020-02-01'",
                        "PSA_JOINED_AS_OF(%s, '2020-02-01')")) {
                    String plan = String.join(
                            "\n", db.rows("EXPLAIN (VERBOSE, FORMAT YAML) SELECT * FROM " + rows.formatted(root)));
                    assertThat(numbers(plan, "Total Cost").get(0))
                            .as(rows, root)
                            .isLessThan(count * DEFAULT_JIT_COST / 20.0);
                    size += plan.replace(" ", "").length();
                }
            }
            sizes.add(size);
            if (sizes.size() == 2) {
                assertThat(size).as("the plans for twice the references").isLessThan(3 * sizes.get(0));
            }
        }
    }

    @EngineTest
    void anExportedViewJoinsManyReferences(Db db) throws Exception {
        db.psa("t", "id", "id int NOT NULL, next_id int");
        db.insert("psa.t", row(1, 2, "2024-01-01", "C"), row(2, 3, "2024-02-01", "C"));
        db.objects(
                "leaf: {psa: psa.t}",
                "direct: {psa: psa.t, references: {" + list(30, i -> "r" + i + ": {object: leaf, columns: [next_id]}")
                        + "}}");
        db.disconnect();
        assertThat(CommandLineTest.dlproxy("export", "--apply", "--url", db.url())
                        .err())
                .isEmpty();
        assertThat(Rows.of(
                        db.connect(db.realUrl()),
                        "SELECT r1_next_id, r30_next_id FROM dlproxy.psa_joined_direct WHERE id = 1"))
                .containsExactlyInAnyOrder("NULL|NULL", "3|3");
    }

    /** The root changes at each odd hour but for a long pause, and the referenced key at each even one. */
    @EngineTest
    void keysWithManyVersionsMeetOnlyTheSpansThatTheyOverlap(Db db) throws Exception {
        for (String table : List.of("root", "still", "busy")) {
            db.psa(table, "id", "id int NOT NULL, next_id int, hour int");
        }
        List<Integer> rootHours = IntStream.range(0, VERSIONS)
                .filter(i -> i < 3900 || i > 4150)
                .mapToObj(i -> 2 * i + 1)
                .toList();
        db.insertAll(
                "psa.root",
                rootHours.stream()
                        .map(hour -> row(1, 1, hour, START.plusHours(hour), "C"))
                        .toList());
        db.insertAll(
                "psa.busy",
                IntStream.range(0, VERSIONS)
                        .mapToObj(i -> row(1, 1, 2 * i, START.plusHours(2L * i), "C"))
                        .toList());
        db.insert("psa.still", row(1, 1, 0, START, "C"));
        db.objects(
                "near: {psa: psa.root, references: {busy: {columns: [next_id]}}}",
                "far: {psa: psa.root, references: {still: {columns: [next_id]}}}",
                "still: {psa: psa.still, references: {busy: {columns: [next_id]}}}",
                "busy: {psa: psa.busy}");
        List<Integer> hours = IntStream.range(1, 2 * VERSIONS)
                .filter(hour -> hour % 2 == 0 || rootHours.contains(hour))
                .boxed()
                .toList();
        List<List<Object>> expected = IntStream.range(0, hours.size())
                .mapToObj(i -> row(
                        hours.get(i) / 2 * 2,
                        START.plusHours(hours.get(i)),
                        i + 1 < hours.size() ? START.plusHours(hours.get(i + 1)) : OPEN))
                .toList();
        for (String root : List.of("near", "far")) {
            String all = "SELECT busy_hour, timeline_from, timeline_to FROM PSA_JOINED(" + root + ")";
            for (String sql : List.of(all, all + " WHERE id = 1")) {
                check(db, 0, sql, expected);
                if (db.is(Engine.POSTGRESQL)) {
                    assertThat(rowsVisited(db, sql)).as(sql).isBetween((double) VERSIONS, 100.0 * VERSIONS);
                }
            }
            check(
                    db,
                    0,
                    all + " WHERE timeline_to > '2020-01-03'",
                    expected.stream()
                            .filter(row -> START.plusDays(2).isBefore((LocalDateTime) row.get(2)))
                            .toList());
        }
    }

    /** The rows that the steps of PostgreSQL's plan gave out or tested in a join. */
    private static double rowsVisited(Db db, String sql) throws SQLException {
        String plan = String.join("\n", db.rows("EXPLAIN (ANALYZE, TIMING OFF, FORMAT YAML) " + sql));
        return Arrays.stream(plan.split("Node Type", -1))
                .mapToDouble(step -> sum(step, "Actual Loops")
                        * (sum(step, "Actual Rows") + sum(step, "Rows Removed by Join Filter")))
                .sum();
    }

    private static double sum(String plan, String label) {
        return numbers(plan, label).stream().mapToDouble(Double::doubleValue).sum();
    }

    private static List<Double> numbers(String plan, String label) {
        return Pattern.compile(label + ": ([\\d.]+)")
                .matcher(plan)
                .results()
                .map(found -> Double.valueOf(found.group(1)))
                .toList();
    }
}
