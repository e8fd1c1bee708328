package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;

/** A row whose timeline column is NULL hides none of the rows before it. */
class NullTimelineTest {
    private static void create(Db db, String timeline) throws Exception {
        db.psa("t", "id", "id int NOT NULL, v #text, " + timeline + " #ts");
        db.psa("r", "id", "id int NOT NULL, t_id int");
        db.objects(
                "t: {psa: psa.t, timeline: " + timeline + "}", "r: {psa: psa.r, references: {t: {columns: [t_id]}}}");
        db.insert(
                "psa.t",
                row(1, "a", "2020-01-01", "2024-01-01", "C"),
                row(1, "b", "2021-01-01", "2024-02-01", "C"),
                row(1, "c", null, "2024-03-01", "C"),
                row(2, "x", null, "2024-01-01", "C"),
                row(2, "y", null, "2024-02-01", "C"));
        db.insert("psa.r", row(7, 1, "2020-06-01", "C"));
    }

    private static void expectEarlierSpansKept(Db db) throws Exception {
        db.expect(
                "SELECT v, timeline_from, timeline_to FROM PSA_HISTORY(t)",
                "a|2020-01-01|2021-01-01",
                "b|2021-01-01|2024-03-01",
                "c|2024-03-01|9999-12-31",
                "x|0001-01-01|2024-02-01",
                "y|2024-02-01|9999-12-31");
        db.expect("SELECT v FROM PSA_AS_OF(t, '2019-01-01')", "x");
        db.expect("SELECT v FROM PSA_AS_OF(t, '2022-01-01')", "b", "x");
        db.expect("SELECT v FROM PSA_AS_OF(t, '2024-03-01') WHERE id = 1", "c");
        db.expect("SELECT v FROM PSA_AS_OF(t, '2025-01-01', '2024-01-15')", "a", "x");
        db.expect("SELECT t_v, timeline_from FROM PSA_JOINED(r)", "a|2020-06-01", "b|2021-01-01", "c|2024-03-01");
        db.expect("SELECT t_v FROM PSA_JOINED_AS_OF(r, '2022-01-01')", "b");
    }

    @EngineTest
    void aLaterNullInABusinessColumnStartsAsADeleteWould(Db db) throws Exception {
        create(db, "eff");
        expectEarlierSpansKept(db);
    }

    @EngineTest
    void soDoesOneInTheSourceTimestamp(Db db) throws Exception {
        create(db, "source_timestamp");
        expectEarlierSpansKept(db);
    }
}
