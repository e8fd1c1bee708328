package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Guest;
import io.dlproxy.tck.harness.Rows;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Feeds that are emptied between loads. */
class FeedMarksTest {
    private static final String CURRENT = "SELECT id, v FROM PSA_CURRENT(t)";
    private static final String STORED = "SELECT id, v, source_timestamp, change_data_indicator FROM psa.t";
    private static final String CONDENSED = "SELECT id, v, change_data_indicator FROM LDA_CONDENSED(t)";
    private static final String TIMED = "timestamp: changed, sequence: [seq]";

    private static void open(Db db, String order, String settings) throws Exception {
        db.run("CREATE TABLE src.t (id int, v #text, changed #ts, seq int, op char(1))");
        psa(db, "");
        catalog(db, order, settings);
    }

    private static void psa(Db db, String more) throws SQLException {
        db.psa("t", "id, source_timestamp", "id int NOT NULL, v #text NOT NULL, source_timestamp #ts NOT NULL" + more);
    }

    private static void catalog(Db db, String order, String settings) throws Exception {
        db.objects("t: {psa: psa.t, ignore: [changed, seq], changes: {table: src.t, indicator: op, " + order + "}"
                + settings + "}");
    }

    private static List<Object> upsert(int id, String value, int day, int sequence) {
        return row(id, value, "2024-01-0" + day, sequence, "U");
    }

    private static List<Object> delete(int id, int day, int sequence) {
        return row(id, "-", "2024-01-0" + day, sequence, "D");
    }

    private static void deliver(Db db, List<?>... rows) throws SQLException {
        db.run("DELETE FROM src.t");
        db.insert("src.t", rows);
    }

    private static void load(Db db, String counts, List<?>... rows) throws SQLException {
        deliver(db, rows);
        db.call("LOAD(t)", counts);
    }

    /** The name of the one table of marks. */
    private static String marks(Db db) throws SQLException {
        return "dlproxy."
                + db.engine.quote(db.rows(
                                "SELECT table_name FROM information_schema.columns WHERE table_schema = 'dlproxy' AND column_name = 'dlproxy_deleted'")
                        .get(0));
    }

    @EngineTest
    void aLateRowBringsBackTheRepeatAndTheDeleteThatFollowIt(Db db) throws Exception {
        open(db, TIMED, "");
        load(db, "1|0|0", upsert(1, "A", 1, 0), upsert(1, "A", 3, 0), row(2, null, "2024-01-03", 0, "D"));
        load(db, "1|2|1", upsert(1, "B", 2, 0), upsert(2, "C", 1, 0));
        db.expect(
                STORED,
                "1|A|2024-01-01|C",
                "1|B|2024-01-02|C",
                "1|A|2024-01-03|C",
                "2|C|2024-01-01|C",
                "2|C|2024-01-03|D");
        db.call("LOAD(t)", "0|0|0");
        db.expect(CURRENT, "1|A");
    }

    @EngineTest
    void theCondensedFeedShowsWhatALoadWouldWrite(Db db) throws Exception {
        open(db, TIMED, "");
        db.expect(CONDENSED);
        load(db, "1|0|0", upsert(1, "A", 1, 0), upsert(1, "A", 3, 0), delete(2, 3, 0));
        db.run("CREATE VIEW dw.condensed AS " + CONDENSED);
        deliver(db, upsert(1, "B", 2, 0), upsert(2, "C", 1, 0));
        db.expect(CONDENSED, "1|B|C", "1|A|C", "2|C|C", "2|C|D");
        db.expect(CONDENSED + " WHERE id = 2", "2|C|C", "2|C|D");
        db.expect("SELECT id FROM dw.condensed", "1", "2");
        db.run("DELETE FROM psa.t");
        db.expect(CONDENSED, "1|B|C", "2|C|C");
    }

    @EngineTest(needs = Capability.LOGINS)
    void aLoginThatMayNotUseMarksGoesWithout(Db db) throws Exception {
        open(db, TIMED, "");
        try (Guest guest = new Guest(db)) {
            db.run("GRANT SELECT ON src.t TO " + guest.name, "GRANT SELECT, INSERT ON psa.t TO " + guest.name);
            deliver(db, upsert(1, "A", 1, 0), upsert(1, "A", 3, 0));
            Connection connection = guest.connect();
            assertThat(Rows.of(connection, "CALL dlproxy.LOAD(t)")).containsExactly("t|1|0|0");
            db.call("LOAD(t)", "0|0|0");
            deliver(db, upsert(1, "B", 2, 0));
            db.expect(CONDENSED, "1|B|C", "1|A|C");
            assertThat(Rows.of(connection, CONDENSED)).containsExactly("1|B|C");
            db.run("REVOKE SELECT ON src.t FROM " + guest.name, "REVOKE SELECT, INSERT ON psa.t FROM " + guest.name);
        }
    }

    @EngineTest
    void anUndoTakesTheMarksBackAndAnErasureRemovesThem(Db db) throws Exception {
        open(db, TIMED, "");
        load(db, "2|0|0", upsert(1, "A", 1, 0), upsert(1, "A", 3, 0), upsert(2, "A", 1, 0), delete(3, 3, 0));
        load(db, "0|0|0", upsert(1, "A", 5, 0), upsert(2, "A", 5, 0));
        db.run("DELETE FROM src.t");
        db.call("UNDO_LOAD(t)");
        db.call("ERASE(t, 3)");
        load(db, "1|3|0", upsert(1, "B", 2, 0), upsert(2, "B", 2, 0), upsert(3, "B", 2, 0));
        db.expect(CURRENT, "1|A", "2|B", "3|B");
    }

    @EngineTest
    void aRowThatIsDeliveredAgainDoesNotPassALaterOneOfItsTimestamp(Db db) throws Exception {
        open(db, TIMED, "");
        load(db, "1|0|0", upsert(1, "A", 1, 1));
        load(db, "0|1|0", upsert(1, "B", 1, 2));
        load(db, "0|0|0", upsert(1, "A", 1, 1));
        load(db, "0|1|0", upsert(1, "corrected", 1, 2));
        db.expect(CURRENT, "1|corrected");
    }

    @EngineTest
    void aRepeatThatComesBackHasItsChecksum(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int, v #text, changed #ts, seq int, op char(1))");
        for (String recipe : List.of(
                "checksumRecipe: exact",
                "checksumRecipe: vdw",
                "checksumRecipe: {sql: v}",
                "compare: checksum, columns: {checksum: v}")) {
            db.run("DROP TABLE IF EXISTS psa.t");
            psa(db, ", checksum " + (recipe.contains("{") ? "#text" : "#hash") + " NOT NULL");
            catalog(db, TIMED, ", " + recipe);
            load(db, "1|0|0", upsert(1, "A", 1, 0), upsert(1, "A", 3, 0), delete(2, 3, 0));
            load(db, "1|2|1", upsert(1, "B", 2, 0), upsert(2, "C", 1, 0));
            db.expect("SELECT MIN(v), COUNT(*) FROM psa.t GROUP BY checksum", "A|2", "B|1", "C|2");
        }
    }

    @EngineTest
    void aMarkBringsBackNoRowThatWasRemoved(Db db) throws Exception {
        open(db, TIMED, "");
        load(
                db,
                "3|1|1",
                upsert(1, "A", 1, 0),
                upsert(1, "wrong", 3, 0),
                upsert(1, "wrong", 5, 0),
                upsert(2, "gone", 1, 0),
                upsert(2, "gone", 5, 0),
                upsert(3, "A", 1, 0),
                delete(3, 5, 0));
        db.run("DELETE FROM psa.t WHERE v IN ('wrong', 'gone', '-')");
        load(db, "1|2|0", upsert(1, "B", 4, 0), upsert(2, "B", 4, 0), upsert(3, "B", 4, 0));
        db.expect(CURRENT, "1|B", "2|B", "3|B");
    }

    @EngineTest
    void aPsaThatWasEmptiedOrMadeAnewStartsAfresh(Db db) throws Exception {
        open(db, TIMED, "");
        for (String order : List.of(TIMED, "sequence: [seq]")) {
            catalog(db, order, "");
            load(db, "1|0|0", upsert(1, "A", 3, 3), delete(2, 3, 3));
            db.run("DELETE FROM psa.t");
            db.call("LOAD(t)", "1|0|0");
            db.run("DROP TABLE psa.t");
            psa(db, "");
            load(db, "2|0|0", upsert(1, "B", 1, 1), upsert(2, "B", 1, 1));
            db.expect(CURRENT, "1|B", "2|B");
            db.run("DELETE FROM psa.t");
        }
    }

    @EngineTest
    void rowsOfAnEarlierOrAnotherLoaderKeepTheirPlace(Db db) throws Exception {
        open(db, TIMED, "");
        db.insert("psa.t", row(1, "A", "2024-01-01", "2024-02-01", "C"), row(1, "C", "2024-01-06", "2024-02-01", "C"));
        load(db, "0|0|0", upsert(1, "A", 3, 0));
        db.insert("psa.t", row(1, "D", "2024-01-07", "2024-02-02", "C"));
        load(db, "0|2|0", upsert(1, "B", 2, 0));
        db.query("SELECT v FROM PSA_HISTORY(t) ORDER BY timeline_from").containsExactly("A", "B", "A", "C", "D");
    }

    @EngineTest
    void aVersionThatWasLoadedDoesNotOverwriteAnotherLoadersRow(Db db) throws Exception {
        open(db, "sequence: [seq]", "");
        deliver(db, upsert(1, "A", 1, 1));
        db.call("LOAD(t, at => '2024-02-01')", "1|0|0");
        db.insert("psa.t", row(1, "B", "2024-02-02", "2024-02-02", "C"));
        db.call("LOAD(t)", "0|0|0");
        load(db, "0|1|0", upsert(1, "C", 1, 3));
    }

    @EngineTest
    void aRepeatOfARowWithoutSourceTimestampComesBack(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.t (id int, v #text, changed #ts, seq int, op char(1))",
                "CREATE TABLE psa.t (id int, v #text, source_timestamp #ts, " + Db.TECHNICAL + ")");
        catalog(db, TIMED, ", key: [id]");
        db.insert("psa.t", row(1, "A", null, "2024-02-01", "C"));
        load(db, "0|0|0", upsert(1, "A", 3, 0));
        load(db, "0|2|0", upsert(1, "B", 2, 0));
        db.expect(CURRENT, "1|A");
    }

    @EngineTest
    void landingRowsThatWereErasedAreLandedAgain(Db db) throws Exception {
        open(db, TIMED, "");
        db.run("CREATE TABLE lda.t (id int, v #text, source_timestamp #ts, " + Db.TECHNICAL + ")");
        for (String order : List.of(TIMED, "sequence: [seq]")) {
            db.run("DELETE FROM psa.t", "DELETE FROM lda.t");
            catalog(db, order, ", landing: lda.t");
            load(db, "1|0|0", upsert(1, "A", 1, 1));
            deliver(db, upsert(1, "C", 3, 3));
            db.call("LOAD_LANDING(t)", "0|1|0");
            deliver(db, upsert(1, "B", 2, 2));
            db.call("LOAD_LANDING(t, force => true)", "0|1|0");
            db.call("LOAD_PSA(t)", "0|1|0");
            db.expect(CURRENT, "1|B");
        }
    }

    @EngineTest
    void anUnfinishedIntervalLeavesNoMark(Db db) throws Exception {
        open(db, TIMED + ", interval: day", "");
        load(db, "1|0|0", upsert(1, "A", 1, 0), row(1, "A", "2999-01-01", 0, "U"));
        load(db, "0|1|0", upsert(1, "B", 2, 0));
    }

    @EngineTest
    void marksOfAnotherSequenceOutrankNothing(Db db) throws Exception {
        open(db, "sequence: [seq]", "");
        load(db, "1|0|0", upsert(1, "A", 1, 9));
        catalog(db, "sequence: [changed]", "");
        load(db, "0|1|0", upsert(1, "B", 2, 1));
        load(db, "0|0|0", upsert(1, "A", 1, 9));
    }

    @EngineTest
    void aRepeatThatThePsaCouldNotStoreStopsNoLoad(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id bigint, v #text, changed #ts, seq int, op char(1))");
        db.psa("t", "id, source_timestamp", "id int NOT NULL, v #text, source_timestamp #seconds NOT NULL");
        catalog(db, TIMED, "");
        load(
                db,
                "1|0|0",
                upsert(1, "A", 1, 0),
                row(1, "A", "2024-01-02T00:00:00.5", 0, "U"),
                row(1L << 40, "-", "2024-01-01", 0, "D"));
    }

    @EngineTest
    void marksGrowWithTheKeysAndNotWithTheLoads(Db db) throws Exception {
        db.notOnBabelfish("takes seconds to parse each of these many loads");
        open(db, TIMED, "");
        int keys = 3;
        int loads = 25;
        for (int load = 1; load <= loads; load++) {
            load(db, load == 1 ? "2|0|0" : "0|0|0", upsert(1, "A", 1, load), upsert(2, "A", 1, 0), delete(3, 1, 0));
        }
        // Each key's own, and those that the last 10 loads replaced, for their undo.
        assertThat(Integer.parseInt(db.rows("SELECT COUNT(*) FROM " + marks(db)).get(0)))
                .isBetween(keys, keys + 11);
        db.expect("SELECT COUNT(*) FROM " + marks(db) + " WHERE id <> 1", "2");
    }
}
