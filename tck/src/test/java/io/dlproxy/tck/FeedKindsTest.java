package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;
import java.util.stream.Stream;

/** Feeds whose deletes are marked by a column, and feeds without timestamps. */
class FeedKindsTest {
    private static final String CURRENT = "SELECT id, v FROM PSA_CURRENT(t)";

    private static void ddl(Db db, String columns, String changes) throws Exception {
        db.run("CREATE TABLE src.t (id int, v #text, " + columns + ")");
        db.objects("t: {key: [id], psa: psa.t, changes: {table: src.t, " + changes + "}}");
        succeeds(db, "ddl", "--apply");
    }

    private static String succeeds(Db db, String... command) throws Exception {
        db.disconnect();
        CommandLineTest.Outcome outcome = CommandLineTest.dlproxy(
                Stream.concat(Stream.of(command), Stream.of("--url", db.url())).toArray(String[]::new));
        assertThat(outcome.exitCode()).as(outcome.out() + outcome.err()).isZero();
        return outcome.out();
    }

    @EngineTest
    void aValueInTheDeleteIfColumnIsADelete(Db db) throws Exception {
        ddl(db, "changed #ts, deleted_at #ts", "timestamp: changed, deleteIf: deleted_at");
        assertThat(db.labels("psa.t")).noneMatch("deleted_at"::equalsIgnoreCase);
        db.insert("src.t", row(1, "A", "2024-01-01", null), row(2, "B", "2024-01-01", null));
        db.call("LOAD(t)", "2|0|0");
        db.run("UPDATE src.t SET changed = '2024-01-02', deleted_at = '2024-01-02' WHERE id = 1");
        db.call("LOAD(t)", "0|0|1");
        db.expect(CURRENT, "2|B");
        db.run("UPDATE src.t SET changed = '2024-01-03', deleted_at = NULL WHERE id = 1");
        db.call("LOAD(t)", "1|0|0");
        db.expect(CURRENT, "1|A", "2|B");
    }

    @EngineTest
    void deleteIfWorksBesideAnIndicator(Db db) throws Exception {
        ddl(
                db,
                "changed #ts, op char(1), reason #text",
                "timestamp: changed, indicator: op, skip: [S], deleteIf: reason");
        for (int id = 1; id <= 4; id++) {
            db.insert("src.t", row(id, "A", "2024-01-01", "I", null));
        }
        db.insert(
                "src.t",
                row(1, "A", "2024-01-02", "U", ""),
                row(2, "A", "2024-01-02", "D", null),
                row(3, "A", "2024-01-02", "S", "x"));
        db.call("LOAD(t)", "4|0|2");
        db.expect(CURRENT, "3|A", "4|A");
        db.insert("src.t", row(4, "A", "2024-01-02", "X", "x"));
        db.refuses("CALL dlproxy.LOAD(t)", "unknown indicator X");
    }

    @EngineTest
    void aFlagThatIsFalseIsNeverTakenForADelete(Db db) throws Exception {
        ddl(db, "changed #ts NOT NULL, gone #bool", "timestamp: changed, deleteIf: gone");
        db.insert("src.t", row(1, "A", "2024-01-01", null), row(1, "A", "2024-01-02", "1"));
        db.call("LOAD(t)", "1|0|1");
        db.insert("src.t", row(2, "A", "2024-01-01", "0"));
        db.refuses("CALL dlproxy.LOAD(t)", "`deleteIf:`", "`indicator:`");
        db.objects("t: {psa: psa.t, ignore: [gone], changes: {table: src.t, timestamp: changed, deleteIf: changed}}");
        db.refuses("CALL dlproxy.LOAD(t)", "NOT NULL", "`indicator:`");
    }

    @EngineTest
    void rowsWithoutTimestampsAreDatedByTheirLoad(Db db) throws Exception {
        ddl(db, "ver bigint, op char(1)", "sequence: [ver], indicator: op");
        db.insert("src.t", row(1, "A", 1, "I"), row(1, "B", 3, "U"), row(2, "C", 2, "I"), row(3, null, 4, "D"));
        assertThat(db.labels("LDA_CONDENSED(t)")).noneMatch("source_timestamp"::equalsIgnoreCase);
        db.expect("SELECT id, v FROM LDA_CONDENSED(t)", "1|B", "2|C");
        db.expect("SELECT v FROM LDA_CONDENSED(t) WHERE id = 2", "C");
        db.call("LOAD(t, at => '2024-01-01')", "2|0|0");
        db.expect("SELECT * FROM LDA_CONDENSED(t)");
        db.call("LOAD(t, at => '2024-01-02')", "0|0|0");
        db.insert("src.t", row(1, "A", 5, "U"), row(2, null, 6, "D"));
        db.call("LOAD(t, at => '2024-01-03')", "0|1|1");
        db.expect(
                "SELECT v, source_timestamp, timeline_from, timeline_to FROM PSA_HISTORY(t) WHERE id = 1",
                "B|2024-01-01|2024-01-01|2024-01-03",
                "A|2024-01-03|2024-01-03|9999-12-31");
        db.refuses("SELECT * FROM LDA_CONDENSED(t, 'day')", "`timestamp:`");
        assertThat(succeeds(db, "export")).contains("lda_condensed_t").doesNotContain("lda_condensed_t_per");
        succeeds(db, "check");
        db.insert("src.t", row(1, "Z", 5, "U"));
        db.refuses("CALL dlproxy.LOAD(t)", "different rows for the key (id=1) at its last ver");
    }

    @EngineTest
    void aFeedWithoutTimestampsTakesOverAnExtractsPsa(Db db) throws Exception {
        db.psa("t", "id", "id int NOT NULL, v #text");
        db.insert("psa.t", row(1, "A", "2024-01-01", "C"), row(2, "B", "2024-01-01", "C"));
        db.run("CREATE TABLE src.t (id int PRIMARY KEY, v #text, ver int)");
        db.objects("t: {psa: psa.t, changes: {table: src.t, sequence: [ver]}}");
        db.insert("src.t", row(1, "A", null), row(2, "C", 7));
        db.call("LOAD(t)", "0|1|0");
        db.expect(CURRENT, "1|A", "2|C");
    }
}
