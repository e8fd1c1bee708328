package io.dlproxy.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import io.dlproxy.tck.model.Dice;
import io.dlproxy.tck.model.Model;
import io.dlproxy.tck.model.Row;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What must hold after any loads, on tables that {@code ddl} made. */
class RandomLoadsTest {
    private static final int SEEDS = Integer.getInteger("tck.seeds", 8) / 2;
    private static final String BUSINESS =
            "id, code, name, note, first_id, first_code, second_id, second_code, effective";

    private static void ddl(Db db, String... objects) throws Exception {
        db.objects(objects);
        db.disconnect();
        assertThat(CommandLineTest.dlproxy("ddl", "--apply", "--url", db.url()).err())
                .isEmpty();
    }

    @EngineTest
    void afterALoadThePsaEqualsTheSourceAndARerunAddsNothing(Db db) throws Exception {
        db.run("CREATE TABLE src.t (" + Dice.BUSINESS.formatted("") + ")");
        ddl(
                db,
                "direct: {key: [id, code], source: src.t, psa: psa.direct}",
                "landed: {key: [id, code], source: src.t, landing: lda.t, psa: psa.landed}");
        List<Row> source = List.of();
        for (int seed = 0; seed < SEEDS * 2; seed++) {
            source = new Dice(seed).extract(source.stream().distinct().toList(), 20, true);
            db.run("DELETE FROM src.t");
            db.insertAll("src.t", source.stream().map(Row::business).toList());
            String[] expected = source.stream()
                    .distinct()
                    .map(row -> Rows.line(row.business()))
                    .toArray(String[]::new);
            String counts = db.call("LOAD(direct, force => true)");
            db.call("LOAD(landed, force => true)", counts);
            for (String object : List.of("direct", "landed")) {
                db.expect("SELECT " + BUSINESS + " FROM PSA_CURRENT(" + object + ")", expected);
                db.expect("SELECT * FROM LDA_DELTA(" + object + ")");
                db.call("LOAD(" + object + ")", "0|0|0");
            }
        }
    }

    @EngineTest
    void aFeedGivesOneHistoryAtOnceTwiceOrInParts(Db db) throws Exception {
        db.run("CREATE TABLE src.t (" + Dice.BUSINESS.formatted("") + ", changed #ts, seq int, op char(1))");
        String feed = "key: [id, code], changes: {table: src.t, timestamp: changed, sequence: [seq], indicator: op}";
        ddl(db, "whole: {psa: psa.whole, " + feed + "}", "parts: {psa: psa.parts, landing: lda.parts, " + feed + "}");
        for (int seed = 0; seed < SEEDS; seed++) {
            List<Row> changes = new Dice(seed).history(5, 80, false);
            String[] expected = new Model(List.of(), true, false)
                    .condensed(changes, moment -> moment).stream()
                            .map(row ->
                                    Rows.line(Model.concat(row.business(), List.of(row.sourceTime(), row.indicator()))))
                            .toArray(String[]::new);
            db.run("DELETE FROM psa.whole", "DELETE FROM psa.parts", "DELETE FROM lda.parts");
            Collection<List<Row>> parts = changes.stream()
                    .collect(Collectors.groupingBy(
                            row -> row.sourceTime().getDayOfYear() / 3, TreeMap::new, Collectors.toList()))
                    .values();
            for (List<Row> part : parts) {
                fill(db, part);
                db.call("LOAD(parts)");
            }
            fill(db, changes);
            db.call("LOAD(whole)");
            for (String object : List.of("whole", "parts")) {
                db.call("LOAD(" + object + ")", "0|0|0");
                db.expect(
                        "SELECT " + BUSINESS + ", source_timestamp, change_data_indicator FROM psa." + object,
                        expected);
            }
        }
    }

    private static void fill(Db db, List<Row> changes) throws SQLException {
        db.run("DELETE FROM src.t");
        db.insertAll(
                "src.t",
                changes.stream()
                        .map(row -> Model.concat(
                                row.business(), List.of(row.sourceTime(), row.recordId(), row.indicator())))
                        .toList());
    }
}
