package io.dlproxy.tck;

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
import java.sql.SQLException;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The patterns against the model, on seeded random histories. Each seed also draws the indexes and statistics, and so the plans. */
class RandomHistoriesTest {
    static final int SEEDS = Integer.getInteger("tck.seeds", 8);
    private static final String NAMES = "category_name, family_name, owner_name, backup_name";

    @EngineTest
    void oneTableReadsAsTheModelSays(Db db) throws Exception {
        oneTable(db, SEEDS);
    }

    private static void oneTable(Db db, int seeds) throws Exception {
        for (int seed = 0; seed < seeds; seed++) {
            Dice dice = new Dice(seed);
            String name = "t" + seed;
            Model model = psa(db, dice, name, seed, 12, 90);
            db.objects(object(name, model, ""));
            check(db, seed, "SELECT * FROM PSA_CURRENT(" + name + ")", stored(model.current()));
            check(db, seed, "SELECT * FROM PSA_HISTORY(" + name + ")", model.history());
            check(db, seed, "SELECT * FROM PSA_AS_OF(" + name + ", '9999-12-31 12:00')", stored(model.current()));
            for (int i = 0; i < 3; i++) {
                LocalDateTime at = dice.moment();
                LocalDateTime known = dice.moment();
                check(db, seed, "SELECT * FROM PSA_AS_OF(" + name + ", '" + at + "')", stored(model.asOf(at)));
                check(
                        db,
                        seed,
                        "SELECT * FROM PSA_AS_OF(" + name + ", ?, ?)",
                        stored(model.knownAt(known).asOf(at)),
                        at,
                        known);
            }
        }
    }

    @EngineTest
    void deltaIsAsTheModelSays(Db db) throws Exception {
        delta(db, SEEDS);
    }

    private static void delta(Db db, int seeds) throws Exception {
        for (int seed = 0; seed < seeds; seed++) {
            Dice dice = new Dice(100 + seed);
            String name = "t" + seed;
            Model model = new Model(psa(db, dice, name, seed, 20, 120).rows(), false, false);
            boolean unique = dice.chance(2);
            List<Row> source = dice.extract(model.current(), 20, !unique);
            db.run("CREATE TABLE src." + name + " (" + Dice.BUSINESS.formatted(unique ? "NOT NULL" : "")
                    + (unique ? ", PRIMARY KEY (id, code))" : ")"));
            db.insertAll("src." + name, source.stream().map(Row::business).toList());
            db.objects(object(name, model, ", source: src." + name));
            check(
                    db,
                    seed,
                    "SELECT * FROM LDA_DELTA(" + name + ")",
                    model.delta(source).stream()
                            .map(row -> Model.concat(row.business(), List.of(row.indicator())))
                            .toList());
        }
    }

    /** A key without a collation is unique on every engine, which then may take another way. */
    @EngineTest
    void aUniqueKeyChangesNothingOfADelta(Db db) throws Exception {
        for (int seed = 0; seed < SEEDS; seed++) {
            Dice dice = new Dice(400 + seed);
            String name = "t" + seed;
            Model model = create(
                    db,
                    name,
                    seed,
                    new Model(
                            dice.history(20, 120, true).stream()
                                    .filter(row -> row.key().code().equals("a"))
                                    .toList(),
                            false,
                            false));
            List<Row> source = dice.extract(model.current(), 20, false).stream()
                    .filter(row -> row.key().code().equals("a"))
                    .toList();
            db.run("CREATE TABLE src." + name + " (" + Dice.BUSINESS.formatted("NOT NULL") + ", PRIMARY KEY (id))");
            db.insertAll("src." + name, source.stream().map(Row::business).toList());
            db.objects(name + ": {key: [id], psa: psa." + name + ", source: src." + name + "}");
            List<Row> delta = model.delta(source);
            check(
                    db,
                    seed,
                    "SELECT * FROM LDA_DELTA(" + name + ")",
                    delta.stream()
                            .map(row -> Model.concat(row.business(), List.of(row.indicator())))
                            .toList());
            check(
                    db,
                    seed,
                    "SELECT id FROM LDA_DELTA(" + name + ") WHERE id > 5 AND code = 'A'",
                    delta.stream()
                            .filter(row -> row.key().id() > 5)
                            .map(row -> List.<Object>of(row.key().id()))
                            .toList());
        }
    }

    @EngineTest
    void condensingIsAsTheModelSays(Db db) throws Exception {
        Map<String, UnaryOperator<LocalDateTime>> periods = Map.of(
                "", moment -> moment,
                ", 'hour'", moment -> moment.truncatedTo(ChronoUnit.HOURS),
                ", 'day'", moment -> moment.truncatedTo(ChronoUnit.DAYS),
                ", 'week'",
                        moment -> moment.truncatedTo(ChronoUnit.DAYS)
                                .with(TemporalAdjusters.previousOrSame(DayOfWeek.MONDAY)),
                ", 'month'", moment -> moment.truncatedTo(ChronoUnit.DAYS).withDayOfMonth(1));
        for (int seed = 0; seed < SEEDS; seed++) {
            Dice dice = new Dice(200 + seed);
            String name = "t" + seed;
            Model model = create(db, name, seed, new Model(dice.history(5, 25, false), true, false));
            List<Row> changes = dice.changes(model.rows(), 6, 120);
            db.run("CREATE TABLE src." + name + " (" + Dice.BUSINESS.formatted("")
                    + ", changed #ts, seq int, op char(1))");
            db.insertAll(
                    "src." + name,
                    changes.stream()
                            .flatMap(row -> dice.chance(9) ? Stream.of(row, row) : Stream.of(row))
                            .map(row -> Model.concat(
                                    row.business(),
                                    List.of(row.sourceTime(), row.recordId(), row.deleted() ? "D" : "U")))
                            .toList());
            db.objects(object(name, model, ""));
            for (Map.Entry<String, UnaryOperator<LocalDateTime>> period : periods.entrySet()) {
                check(
                        db,
                        seed,
                        "SELECT * FROM LDA_CONDENSED(" + name + period.getKey() + ")",
                        model.condensed(changes, period.getValue()).stream()
                                .map(row -> Model.concat(row.business(), List.of(row.sourceTime(), row.indicator())))
                                .toList());
            }
        }
    }

    /** The root refers to a category, which refers to a family and an owner, and to a second category by name only. */
    @EngineTest
    void joinsAreAsTheModelSays(Db db) throws Exception {
        joins(db, SEEDS);
    }

    private static void joins(Db db, int seeds) throws Exception {
        for (int seed = 0; seed < seeds; seed++) {
            Dice dice = new Dice(300 + seed);
            String root = "r" + seed;
            String category = "c" + seed;
            String family = "f" + seed;
            Model roots = psa(db, dice, root, seed, 8, 50);
            Model categories = psa(db, dice, category, seed + 1, 3, 30);
            Model families = psa(db, dice, family, seed + 2, 3, 30);
            db.objects(
                    object(
                            root,
                            roots,
                            ", references: {category: {object: %s, columns: [first_id, first_code]},"
                                            .formatted(category)
                                    + " backup: {object: %s, columns: [second_id, second_code], select: [name]}}"
                                            .formatted(category)),
                    object(
                            category,
                            categories,
                            ", references: {family: {object: %s, columns: [first_id, first_code]},".formatted(family)
                                    + " owner: {object: %s, columns: [second_id, second_code], select: [name, note]}}"
                                            .formatted(family)),
                    object(family, families, ""));
            JoinModel model = new JoinModel(
                    roots,
                    null,
                    List.of(
                            new Link(
                                    Row::first,
                                    new JoinModel(
                                            categories,
                                            null,
                                            List.of(
                                                    new Link(Row::first, new JoinModel(families, null, List.of())),
                                                    new Link(
                                                            Row::second,
                                                            new JoinModel(
                                                                    families,
                                                                    row -> Arrays.asList(row.name(), row.note()),
                                                                    List.of()))))),
                            new Link(
                                    Row::second,
                                    new JoinModel(categories, row -> Arrays.asList((Object) row.name()), List.of()))));
            List<String> own = db.labels("PSA_HISTORY(" + root + ")");
            check(
                    db,
                    seed,
                    "SELECT " + String.join(", ", own) + ", " + NAMES + " FROM PSA_JOINED(" + root + ")",
                    model.history());
            String state =
                    "SELECT " + String.join(", ", own.subList(0, 9)) + ", " + NAMES + " FROM PSA_JOINED_AS_OF(" + root;
            LocalDateTime at = dice.moment();
            LocalDateTime known = dice.moment();
            check(db, seed, state + ", ?)", model.asOf(at), at);
            check(db, seed, state + ", ?, ?)", model.knownAt(known).asOf(at), at, known);
        }
    }

    /** Compiling takes long, so there are fewer seeds. */
    @EngineTest(Engine.POSTGRESQL)
    void compiledQueriesAreAsTheModelSays(Db db) throws Exception {
        int seeds = Math.max(1, SEEDS / 4);
        try (Db compiling = db.withJitAbove(0)) {
            oneTable(compiling, seeds);
        }
        try (Db compiling = db.withJitAbove(0)) {
            delta(compiling, seeds);
            joins(compiling, seeds);
            compiling
                    .query("EXPLAIN SELECT * FROM PSA_JOINED(r" + (seeds - 1) + ")")
                    .contains("JIT:");
        }
    }

    static Model psa(Db db, Dice dice, String name, int seed, int ids, int count) throws SQLException {
        boolean feed = seed % 4 == 3;
        return create(db, name, seed, new Model(dice.history(ids, count, !feed), feed, seed % 2 == 0));
    }

    static Model create(Db db, String name, int seed, Model model) throws SQLException {
        boolean indexed = seed % 3 != 0;
        db.run("CREATE TABLE psa." + name + " (" + Dice.BUSINESS.formatted(indexed ? "NOT NULL" : "")
                + ", source_timestamp #ts, inscription_timestamp #ts NOT NULL, inscription_record_id int NOT NULL, change_data_indicator char(1)"
                + (indexed ? ", PRIMARY KEY (id, code, inscription_timestamp, inscription_record_id))" : ")"));
        db.insertAll("psa." + name, stored(model.rows()));
        if (db.is(Engine.POSTGRESQL)
                && seed % 5 > 1) { // statistics that claim one version for each key, or one key for all
            String distinct = " SET (n_distinct = " + (seed % 5 == 2 ? -1 : 1) + ")";
            db.run(
                    "ALTER TABLE psa." + name + " ALTER id" + distinct + ", ALTER code" + distinct,
                    "ANALYZE psa." + name);
        }
        return model;
    }

    static String object(String name, Model model, String more) {
        return name + ": {key: [id, code], psa: psa." + name + (model.businessTimeline() ? ", timeline: effective" : "")
                + (model.feed()
                        ? ", changes: {table: src." + name + ", timestamp: changed, sequence: [seq], indicator: op}"
                        : "")
                + more + "}";
    }

    static List<List<Object>> stored(List<Row> rows) {
        return rows.stream().map(Row::stored).toList();
    }

    static void check(Db db, int seed, String sql, List<List<Object>> expected, Object... parameters)
            throws SQLException {
        assertThat(db.rows(sql, parameters).stream().sorted().toList())
                .as("seed %d: %s %s", seed, sql, List.of(parameters))
                .containsExactlyElementsOf(
                        expected.stream().map(Rows::line).sorted().toList());
    }
}
