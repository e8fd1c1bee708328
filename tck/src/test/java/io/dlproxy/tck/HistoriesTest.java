package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;
import java.sql.SQLException;

/** The histories that hand-written SQL gets wrong. */
class HistoriesTest {
    private static void append(Db db, String day) throws SQLException {
        db.run("INSERT INTO psa.t SELECT id, v, '" + day + "', change_data_indicator FROM LDA_DELTA(t)");
    }

    @EngineTest
    void aKeyIsDeletedOnceAndMayReturn(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int, v #text)");
        db.psa("t", "id", "id int NOT NULL, v #text");
        db.objects("t: {source: src.t, psa: psa.t}");
        db.insert("src.t", row(1, "A"), row(2, "A"));
        append(db, "2024-01-01");
        db.run("DELETE FROM src.t");
        append(db, "2024-01-02");
        db.insert("src.t", row(1, "A"));
        append(db, "2024-01-03");
        db.query("SELECT id, change_data_indicator FROM psa.t ORDER BY id, inscription_timestamp")
                .containsExactly("1|C", "1|D", "1|C", "2|C", "2|D");
    }

    @EngineTest
    void theRecordIdSettlesATie(Db db) throws Exception {
        db.psa("t", "id, inscription_record_id", "id int NOT NULL, v #text, inscription_record_id int NOT NULL");
        db.insert("psa.t", row(1, "second", 2, "2024-01-01", "C"), row(1, "first", 1, "2024-01-01", "C"));
        db.expect("SELECT v FROM PSA_CURRENT(t)", "second");
        db.expect("SELECT v FROM PSA_HISTORY(t)", "second");
    }

    @EngineTest
    void anOpenEndIncludesEveryLaterMoment(Db db) throws Exception {
        db.psa("t", "id", "id int NOT NULL, valid #ts");
        db.objects("t: {psa: psa.t, timeline: valid}");
        db.insert("psa.t", row(1, null, "2024-01-01", "C"), row(2, "9999-12-31T23:59:59", "2024-01-01", "C"));
        db.expect(
                "SELECT id, timeline_from, timeline_to FROM PSA_HISTORY(t)",
                "1|0001-01-01|9999-12-31",
                "2|9999-12-31T23:59:59|9999-12-31");
        db.expect("SELECT id FROM PSA_AS_OF(t, '9999-12-31 23:59:59')", "1", "2");
    }

    @EngineTest
    void aTimelineWithAZoneCountsInUtc(Db db) throws Exception {
        db.psa("t", "id", "id int NOT NULL, valid #zoned");
        db.objects("t: {psa: psa.t, timeline: valid}");
        db.insert("psa.t", row(1, "2024-01-01 10:00:00+02:00", "2024-01-01", "C"));
        db.expect("SELECT timeline_from FROM PSA_HISTORY(t)", "2024-01-01T08:00");
        db.expect("SELECT id FROM PSA_AS_OF(t, '2024-01-01T09:00:00+01:00')", "1");
        db.expect("SELECT id FROM PSA_AS_OF(t, '2024-01-01 07:59:59')");
    }

    @EngineTest
    void simultaneousChangesGiveOneRowAndAnOldCategoryNone(Db db) throws Exception {
        db.psa("customer", "id", "id int NOT NULL, name #text, category_id int");
        db.psa("category", "id", "id int NOT NULL, name #text");
        db.objects(
                "customer: {psa: psa.customer, references: {category: {columns: [category_id]}}}",
                "category: {psa: psa.category}");
        db.insert(
                "psa.customer",
                row(1, "a", 1, "2024-01-01", "C"),
                row(1, "b", 1, "2024-02-01", "C"),
                row(1, "b", 2, "2024-03-01", "C"),
                row(1, "b", 2, "2024-06-01", "D"));
        db.insert(
                "psa.category",
                row(1, "one", "2024-01-01", "C"),
                row(1, "One", "2024-02-01", "C"),
                row(1, "renamed", "2024-04-01", "C"),
                row(2, "two", "2024-01-01", "C"),
                row(2, "two", "2024-05-01", "D"),
                row(2, "back", "2024-07-01", "C"));
        db.expect(
                "SELECT name, category_name, change_data_indicator, timeline_from, timeline_to FROM PSA_JOINED(customer)",
                "a|one|C|2024-01-01|2024-02-01",
                "b|One|C|2024-02-01|2024-03-01",
                "b|two|C|2024-03-01|2024-05-01",
                "b|NULL|C|2024-05-01|2024-06-01",
                "b|NULL|D|2024-06-01|9999-12-31");
    }

    @EngineTest
    void aReferencedPsaMayLackTechnicalColumnsAndAnObjectMayReferToItself(Db db) throws Exception {
        db.psa("staff", "id", "id int NOT NULL, name #text, boss_id int, site varchar(10), audit_trail_id int");
        db.psa("site", "code", "code #loose NOT NULL, city #text");
        db.objects(
                "staff: {psa: psa.staff, references: {boss: {object: staff, columns: [boss_id], select: [name]}, site: {columns: [site]}}}",
                "site: {psa: psa.site}");
        db.insert(
                "psa.staff",
                row(1, "head", null, null, 10, "2024-01-01", "C"),
                row(2, "clerk", 1, "hq", 11, "2024-01-01", "C"));
        db.insert("psa.site", row("HQ", "Bern", "2024-02-01", "C"));
        db.expect(
                "SELECT name, boss_name, site_city, audit_trail_id FROM PSA_JOINED(staff)",
                "head|NULL|NULL|10",
                "clerk|head|NULL|11",
                "clerk|head|Bern|NULL");
    }

    @EngineTest
    void anOlderWarehouseKeepsItsOwnNamesAndIndicators(Db db) throws Exception {
        db.run("CREATE TABLE psa.t (id int, load_datetime #ts, source_row_id int, cdc_operation varchar(100))");
        db.insert(
                "psa.t",
                row(1, "2024-01-01", 1, "Insert"),
                row(2, "2024-01-01", 2, "Insert"),
                row(2, "2024-01-02", 3, "Delete"));
        String names =
                "inscriptionTimestamp: LOAD_DATETIME, inscriptionRecordId: SOURCE_ROW_ID, changeIndicator: CDC_OPERATION";
        db.catalog(
                "conventions: {" + names + "}\nobjects:\n  careless: {key: [id], psa: psa.t}\n"
                        + "  t: {key: [id], psa: psa.t, conventions: {indicators: {insert: Insert, update: Change, delete: Delete}}}");
        db.expect("SELECT id FROM PSA_CURRENT(t)", "1");
        db.refuses("SELECT id FROM PSA_CURRENT(careless)", "unknown indicator Delete", "`indicators:`");
    }
}
