package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

class CondensingTest {
    private static final String READ = "SELECT v, source_timestamp, change_data_indicator FROM LDA_CONDENSED(t)";

    private static void feed(Db db, String settings) throws Exception {
        db.run("CREATE TABLE src.t (id int, v #text, changed #ts, seq int, op varchar(6))");
        db.psa("t", "id, source_timestamp", "id int NOT NULL, v #text, source_timestamp #ts NOT NULL");
        db.objects("t: {psa: psa.t, ignore: [seq], changes: {table: src.t, timestamp: changed, indicator: op" + settings
                + "}}");
    }

    private static void append(Db db, String day) throws SQLException {
        db.run("INSERT INTO psa.t SELECT id, v, source_timestamp, '" + day
                + "', change_data_indicator FROM LDA_CONDENSED(t)");
    }

    @EngineTest
    void repeatsAndIdleDeletesGo(Db db) throws Exception {
        feed(db, "");
        db.insert(
                "src.t",
                row(1, "A", "2024-01-01", 0, "I"),
                row(1, "A", "2024-01-02", 0, "U"),
                row(1, "B", "2024-01-03", 0, "u"),
                row(1, "A", "2024-01-04", 0, "U"),
                row(1, null, "2024-01-05", 0, "D"),
                row(1, null, "2024-01-06", 0, "D"),
                row(2, "never", "2024-01-01", 0, "D"));
        db.expect(READ, "A|2024-01-01|C", "B|2024-01-03|C", "A|2024-01-04|C", "NULL|2024-01-05|D");
    }

    @EngineTest
    void aFeedThatIsAppendedTwiceAddsNothing(Db db) throws Exception {
        feed(db, "");
        db.insert("psa.t", row(1, "A", "2024-01-01", "2024-01-01", "C"));
        db.insert("src.t", row(1, "A", "2024-01-02", 0, "U"), row(1, "B", "2024-01-03", 0, "U"));
        append(db, "2024-02-01");
        append(db, "2024-02-02");
        db.query("SELECT v FROM psa.t ORDER BY source_timestamp").containsExactly("A", "B");
    }

    @EngineTest
    void aLateRowTakesItsPlace(Db db) throws Exception {
        feed(db, "");
        db.insert("psa.t", row(1, "A", "2024-01-01", "2024-01-10", "C"), row(1, "C", "2024-01-03", "2024-01-10", "C"));
        db.insert("src.t", row(1, "B", "2024-01-02", 0, "U"));
        append(db, "2024-02-01");
        db.query("SELECT v FROM PSA_HISTORY(t) ORDER BY timeline_from").containsExactly("A", "B", "C");
        db.expect("SELECT v FROM PSA_CURRENT(t)", "C");
    }

    @EngineTest
    void rowsThatDifferAtOneMomentNeedASequence(Db db) throws Exception {
        feed(db, "");
        db.insert("src.t", row(1, "A", "2024-01-01", 1, "U"), row(1, "A", "2024-01-01", 2, "U"));
        db.expect(READ, "A|2024-01-01|C");
        db.insert("src.t", row(1, "A", "2024-01-01", 3, "D"), row(1, "a", "2024-01-01", 4, "U"));
        db.refuses(
                "SELECT COUNT(*) FROM LDA_CONDENSED(t)",
                "different rows for the key (id=1) at 2024-01-01",
                "`sequence:`");
        db.objects("t: {psa: psa.t, changes: {table: src.t, timestamp: changed, indicator: op, sequence: [seq]}}");
        db.expect(READ, "a|2024-01-01|C");
    }

    @EngineTest
    void badRowsAreErrors(Db db) throws Exception {
        feed(db, ", interval: day, skip: [S]");
        db.insert("src.t", row(null, "A", null, 0, "S"));
        db.expect(READ);
        Map<String, List<Object>> bad = Map.of(
                "unknown indicator X",
                row(1, "A", "2024-01-01", 0, "X"),
                "unknown indicator NULL",
                row(1, "A", "2024-01-01", 0, null),
                "key (id=NULL)",
                row(null, "A", "2024-01-01", 0, "U"),
                "without changed for the key (id=1)",
                row(1, "A", null, 0, "U"));
        for (Map.Entry<String, List<Object>> entry : bad.entrySet()) {
            db.run("DELETE FROM src.t");
            db.insert("src.t", entry.getValue());
            db.refuses(READ, entry.getKey());
        }
    }

    @EngineTest
    void anUnfinishedIntervalWaits(Db db) throws Exception {
        feed(db, ", interval: month");
        db.insert(
                "src.t",
                row(1, "A", "2024-01-01", 0, "U"),
                row(1, "B", "2024-01-02", 0, "U"),
                row(1, "C", "2999-01-01", 0, "U"));
        db.expect(READ, "B|2024-01-02|C");
        db.query("SELECT v FROM LDA_CONDENSED(t, ?)", "Day").containsExactlyInAnyOrder("A", "B");
        assertThatThrownBy(() -> db.rows("SELECT v FROM LDA_CONDENSED(t, ?)", "year"))
                .hasMessageContaining("no interval year");
    }

    @EngineTest
    void changeDataCaptureRowsWorkAsAFeed(Db db) throws Exception {
        String operation = db.engine.quote("__$operation");
        db.run("CREATE TABLE src.t (" + db.engine.quote("__$seqval") + " #bytes, " + operation + " int, "
                + db.engine.quote("__$update_mask") + " int," + " changed #ts, id int, v #text)");
        db.psa("t", "id", "id int NOT NULL, v #text, source_timestamp #ts");
        db.objects(
                "t: {psa: psa.t, changes: {table: src.t, timestamp: changed, sequence: [__$seqval], indicator: __$operation, delete: [1], skip: [3]}}");
        db.insert(
                "src.t",
                row(new byte[] {1}, 2, 0, "2024-01-01", 1, "A"),
                row(new byte[] {2}, 3, 0, "2024-01-02", 1, "A"),
                row(new byte[] {2}, 4, 0, "2024-01-02", 1, "B"),
                row(new byte[] {3}, 1, 0, "2024-01-03", 1, "B"));
        db.expect(READ, "A|2024-01-01|C", "B|2024-01-02|C", "B|2024-01-03|D");
    }

    @EngineTest
    void aFlagWorksAsAnIndicator(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.t (id int NOT NULL, v #text, changed #ts NOT NULL, gone #bool, PRIMARY KEY (id, changed))");
        db.psa("t", "id", "id int NOT NULL, v #text, source_timestamp #ts");
        db.objects("t: {psa: psa.t, changes: {table: src.t, timestamp: changed, indicator: gone, delete: [true]}}");
        db.insert("src.t", row(1, "A", "2024-01-01", "0"), row(1, "A", "2024-01-02", "1"));
        db.expect(READ, "A|2024-01-01|C", "A|2024-01-02|D");
    }
}
