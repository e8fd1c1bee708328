package io.dlproxy.tck;

import static io.dlproxy.tck.RandomHistoriesTest.SEEDS;
import static io.dlproxy.tck.RandomHistoriesTest.object;
import static io.dlproxy.tck.RandomHistoriesTest.psa;
import static io.dlproxy.tck.RandomHistoriesTest.stored;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.yaml.CatalogFile;
import io.dlproxy.rewriter.QueryPlan;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.lexer.Tokens;
import io.dlproxy.rewriter.print.PlanPrinter;
import io.dlproxy.rewriter.rule.Optimizer;
import io.dlproxy.rewriter.scan.Invocation;
import io.dlproxy.rewriter.scan.Scanner;
import io.dlproxy.rewriter.usage.QueryUsage;
import io.dlproxy.runtime.support.JdbcMetadata;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import io.dlproxy.tck.model.Dice;
import io.dlproxy.tck.model.JoinModel;
import io.dlproxy.tck.model.Model;
import io.dlproxy.tck.model.Queries;
import io.dlproxy.tck.model.Row;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** Each random query runs three ways: planned for it, over plans to which no rule was applied, and over tables that hold the model's rows. */
class RandomQueriesTest {
    private static final int QUERIES = Integer.getInteger("tck.queries", 40);
    private static final String BUSINESS = Dice.BUSINESS.formatted("");
    private static final String STORED = BUSINESS
            + ", source_timestamp #ts, inscription_timestamp #ts, inscription_record_id int, change_data_indicator char(1)";
    private static final String SPANS = STORED + ", timeline_from #ts, timeline_to #ts";

    private record Virtual(String call, String definition, List<List<Object>> rows) {
        List<String> columns() {
            return Stream.of(
                            "id",
                            "code",
                            "name",
                            "first_id",
                            "change_data_indicator",
                            "timeline_from",
                            "timeline_to",
                            "category_name",
                            "family_name")
                    .filter(column -> (" " + definition).contains(" " + column + " "))
                    .toList();
        }
    }

    @EngineTest
    void aPlanForTheQueryGivesWhatThePlainPlanAndTheModelGive(Db db) throws Exception {
        int planned = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            List<Virtual> objects = objects(db, seed);
            List<String> plain = new ArrayList<>();
            List<String> modelled = new ArrayList<>();
            for (Virtual virtual : objects) {
                String table = "dw.m" + seed + "_" + modelled.size();
                db.run("CREATE TABLE " + table + " (" + virtual.definition + ")");
                db.insertAll(table, virtual.rows);
                modelled.add(table);
                plain.add(withoutRules(db, virtual.call));
            }
            Queries queries =
                    new Queries(seed, objects.stream().map(Virtual::columns).toList());
            for (int i = 0; i < QUERIES; i++) {
                Queries.Query query = queries.next();
                Object[] parameters = query.parameters().toArray();
                String sql = fill(query, objects.stream().map(Virtual::call).toList());
                List<String> expected = Rows.of(db.connection(), fill(query, modelled), parameters);
                assertThat(db.rows(sql, parameters))
                        .as("seed %d: %s %s", seed, sql, query.parameters())
                        .containsExactlyInAnyOrderElementsOf(expected);
                assertThat(Rows.of(db.connection(), fill(query, plain), parameters))
                        .as("seed %d, plain: %s %s", seed, sql, query.parameters())
                        .containsExactlyInAnyOrderElementsOf(expected);
                planned += PlanningTest.choices(db, sql).contains("pushed") ? 1 : 0;
            }
        }
        assertThat(planned).as("queries with a pushed filter").isGreaterThan(SEEDS * QUERIES / 6);
    }

    private static String withoutRules(Db db, String call) throws SQLException {
        Dialect dialect = db.engine.dialect();
        Binder binder = new Binder(
                CatalogFile.read(db.folder.resolve("dlproxy.yaml").toString()),
                JdbcMetadata.definitions(dialect, db.connection()));
        Invocation invocation = new Scanner(new Tokens("SELECT * FROM " + call, dialect.lexicon()), name -> false)
                .mentions()
                .get(0)
                .invocation();
        QueryPlan plan = QueryPlan.of(dialect, binder, invocation, QueryUsage.ALL, Optimizer.NO_RULES);
        assertThat(plan.choices()).containsExactly("Expand");
        return PlanPrinter.text(plan.rel(), dialect.syntax());
    }

    private static String fill(Queries.Query query, List<String> tables) {
        return java.util.regex.Pattern.compile("<(\\d)>")
                .matcher(query.sql())
                .replaceAll(slot -> Matcher.quoteReplacement(tables.get(Integer.parseInt(slot.group(1)))));
    }

    /** The first has only the columns that all have. */
    private static List<Virtual> objects(Db db, int seed) throws Exception {
        Dice dice = new Dice(500 + seed);
        String root = "r" + seed;
        Model roots = psa(db, dice, root, seed, 6, 50);
        Model categories = psa(db, dice, "c" + seed, seed + 1, 3, 25);
        Model families = psa(db, dice, "f" + seed, seed + 2, 3, 15);
        Model extracted = new Model(roots.rows(), false, false);
        Model fed = new Model(
                roots.rows().stream().filter(row -> row.sourceTime() != null).toList(), true, false);
        RandomHistoriesTest.create(db, "p" + seed, seed, fed);
        List<Row> source = dice.extract(extracted.current(), 6, true);
        List<Row> changes = dice.changes(fed.rows(), 6, 40);
        db.run(
                "CREATE TABLE src." + root + " (" + BUSINESS + ")",
                "CREATE TABLE src.p" + seed + " (" + BUSINESS + ", changed #ts, seq int, op char(1))");
        db.insertAll("src." + root, source.stream().map(Row::business).toList());
        db.insertAll(
                "src.p" + seed,
                changes.stream()
                        .map(row -> Model.concat(
                                row.business(), List.of(row.sourceTime(), row.recordId(), row.indicator())))
                        .toList());
        db.objects(
                object(
                        root,
                        roots,
                        ", references: {category: {object: c" + seed + ", columns: [first_id, first_code]}}"),
                object(
                        "c" + seed,
                        categories,
                        ", references: {family: {object: f" + seed
                                + ", columns: [second_id, second_code], select: [name]}}"),
                object("f" + seed, families, ""),
                object("p" + seed, fed, ""),
                "d: {key: [id, code], psa: psa." + root + ", source: src." + root + "}");
        JoinModel joined = new JoinModel(
                roots,
                null,
                List.of(new JoinModel.Link(
                        Row::first,
                        new JoinModel(
                                categories,
                                null,
                                List.of(new JoinModel.Link(
                                        Row::second,
                                        new JoinModel(
                                                families, row -> Arrays.asList((Object) row.name()), List.of())))))));
        LocalDateTime at = dice.moment();
        String names = ", category_name #loose, family_name #loose";
        return List.of(
                new Virtual(
                        "PSA_AS_OF(" + root + ", '" + at + "')",
                        BUSINESS,
                        roots.asOf(at).stream().map(Row::business).toList()),
                new Virtual("PSA_CURRENT(" + root + ")", STORED, stored(roots.current())),
                new Virtual("PSA_HISTORY(" + root + ")", SPANS, roots.history()),
                new Virtual("PSA_JOINED(" + root + ")", SPANS + names, joined.history()),
                new Virtual("PSA_JOINED_AS_OF(" + root + ", '" + at + "')", BUSINESS + names, joined.asOf(at)),
                new Virtual(
                        "LDA_DELTA(d)",
                        BUSINESS + ", change_data_indicator char(1)",
                        indicated(extracted.delta(source))),
                new Virtual(
                        "LDA_CONDENSED(p" + seed + ")",
                        BUSINESS + ", change_data_indicator char(1)",
                        indicated(fed.condensed(changes, moment -> moment))));
    }

    private static List<List<Object>> indicated(List<Row> rows) {
        return rows.stream()
                .map(row -> Model.concat(row.business(), List.of(row.indicator())))
                .toList();
    }
}
