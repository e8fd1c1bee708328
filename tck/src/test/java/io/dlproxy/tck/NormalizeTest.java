package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Trains, their schedules and stations; the entity tables are derived by {@code ddl}. */
class NormalizeTest {
    private static final String CATALOG = """
            entities:
              train_type: {table: dw.train_type, id: id_train_type, key: [name]}
              status: {table: dw.status, id: id_status, key: [name], unknown: n/a}
              station: {table: dw.station, staging: src.station_stg, id: id_station, key: [name]}
              train:
                {table: dw.train, staging: src.train_stg, id: id_train, key: [name], references: {type_id: {entity: train_type, columns: [type]}}}
              schedule:
                table: dw.schedule
                staging: src.schedule_stg
                id: id_schedule
                key: [code]
                references:
                  from_station_id: {entity: station, columns: [from_station]}
                  to_station_id: {entity: station, columns: [to_station]}
              train_schedule:
                table: dw.train_schedule
                staging: src.train_schedule_stg
                id: id_train_schedule
                key: [train_id, schedule_id, from_date, to_date]
                references:
                  train_id: {entity: train, columns: [train]}
                  schedule_id: {entity: schedule, columns: [schedule]}
                  status_id: {entity: status, columns: [status]}
            """;
    private static final String SCHEDULES = "SELECT s.code, f.name, f.city, t.name, s.minutes FROM dw.schedule s"
            + " JOIN dw.station f ON f.id_station = s.from_station_id JOIN dw.station t ON t.id_station = s.to_station_id";
    private static final String RUNS =
            "SELECT t.name, y.name, s.code, r.from_date, u.name FROM dw.train_schedule r JOIN dw.train t ON t.id_train = r.train_id"
                    + " JOIN dw.train_type y ON y.id_train_type = t.type_id JOIN dw.schedule s ON s.id_schedule = r.schedule_id JOIN dw.status u ON u.id_status = r.status_id";

    private static void trains(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.station_stg (name #loose, city #text)",
                "CREATE TABLE src.train_stg (name #text, type #text)",
                "CREATE TABLE src.schedule_stg (code #text, from_station #text, to_station #text, minutes int)",
                "CREATE TABLE src.train_schedule_stg (train #text, schedule #text, from_date date, to_date date, status #text)");
        db.catalog(CATALOG);
        db.disconnect();
        assertThat(CommandLineTest.dlproxy("ddl", "--apply", "--url", db.url()).err())
                .isEmpty();
        db.insert("src.station_stg", row("Nord", "Lille"), row("Nord", "Lille"));
        db.insert("src.train_stg", row("T1", "Regional"), row("T2", null));
        db.insert("src.schedule_stg", row("S1", "NORD", "Sud", 45), row("S2", null, "Sud", null));
        db.insert(
                "src.train_schedule_stg",
                row("T1", "S1", "2024-01-01", "2024-06-30", "running"),
                row("T1", "S1", "2024-07-01", "2024-12-31", null),
                row("T3", "S3", "2024-01-01", "2024-06-30", "running"));
    }

    @EngineTest
    void entitiesHoldTheSameDataInAnyLoadOrder(Db db) throws Exception {
        trains(db);
        List<String> order = new ArrayList<>(List.of("station", "train", "schedule", "train_schedule"));
        for (int seed = 0; seed < 4; seed++) {
            for (String table : List.of("train_schedule", "schedule", "train", "station", "status", "train_type")) {
                db.run("DELETE FROM dw." + table);
            }
            for (String entity : order) {
                db.call("NORMALIZE(" + entity + ")");
            }
            db.expect(
                    SCHEDULES,
                    "S1|Nord|Lille|Sud|45",
                    "S2|UNKNOWN|NULL|Sud|NULL",
                    "S3|UNKNOWN|NULL|UNKNOWN|NULL",
                    "UNKNOWN|UNKNOWN|NULL|UNKNOWN|NULL");
            db.expect(
                    RUNS,
                    "T1|Regional|S1|2024-01-01|running",
                    "T1|Regional|S1|2024-07-01|n/a",
                    "T3|UNKNOWN|S3|2024-01-01|running");
            db.expect(
                    "SELECT name FROM dw.train UNION ALL SELECT name FROM dw.station",
                    "T1",
                    "T2",
                    "T3",
                    "UNKNOWN",
                    "Nord",
                    "Sud",
                    "UNKNOWN");
            db.call("NORMALIZE(" + order.get(0) + ")", "0|0|0");
            Collections.reverse(order);
            if (seed > 0) {
                Collections.shuffle(order, new Random(seed));
            }
        }
        db.expect("SELECT COUNT(*) FROM src.schedule_stg WHERE from_station IS NULL", "1");
    }

    @EngineTest
    void aNullOverwritesNothingAndBadRowsWriteNothing(Db db) throws Exception {
        trains(db);
        db.call("NORMALIZE(schedule)", "2|0|0");
        db.run("DELETE FROM src.schedule_stg");
        db.insert("src.schedule_stg", row("S1", null, "Est", null));
        db.call("NORMALIZE(schedule)", "0|1|0");
        db.insert("src.schedule_stg", row("S1", null, "Ouest", null));
        db.refuses("CALL dlproxy.NORMALIZE(schedule)", "different rows for the key (code=S1)");
        db.run("UPDATE src.schedule_stg SET code = NULL WHERE to_station = 'Ouest'");
        db.refuses("CALL dlproxy.NORMALIZE(schedule)", "(code=NULL)");
        db.expect(SCHEDULES, "S1|NORD|NULL|Est|45", "S2|UNKNOWN|NULL|Sud|NULL");
        db.refuses("CALL dlproxy.NORMALIZE(status)", "`staging: stg.status`");
    }

    @EngineTest
    void anEntityWithACompositeKeyAndPlainIdsMayReferToItself(Db db) throws Exception {
        db.run(
                "CREATE TABLE dw.unit (id int PRIMARY KEY, site int, code #text, parent_id int)",
                "CREATE TABLE src.unit (site int, code #text, parent_site int, parent_code #text)");
        db.catalog("entities: {unit: {table: dw.unit, staging: src.unit, id: id, key: [site, code],"
                + " references: {parent_id: {entity: unit, columns: [parent_site, parent_code]}}}}");
        db.insert("src.unit", row(1, "team", 1, "office"), row(1, "office", 2, "hq"), row(2, "alone", 2, null));
        db.call("NORMALIZE(unit)", "3|0|0");
        db.call("NORMALIZE(unit)", "0|0|0");
        db.expect(
                "SELECT u.site, u.code, p.code FROM dw.unit u LEFT JOIN dw.unit p ON p.id = u.parent_id",
                "1|team|office",
                "1|office|hq",
                "2|hq|UNKNOWN",
                "2|alone|UNKNOWN",
                "-1|UNKNOWN|UNKNOWN");
    }
}
