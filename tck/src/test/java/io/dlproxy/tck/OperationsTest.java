package io.dlproxy.tck;

import static io.dlproxy.tck.CommandLineTest.dlproxy;
import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dlproxy.rewriter.procedure.Procedure;
import io.dlproxy.runtime.LoadOptions;
import io.dlproxy.runtime.Loader;
import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Guest;
import io.dlproxy.tck.harness.Rows;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The log, the landing rows that were committed, undo and erasure. */
class OperationsTest {
    private static final String COLUMNS = "id int NOT NULL, v #text, audit_trail_id bigint";
    private static final String LOG =
            "SELECT status, new_rows, changed_rows, deleted_rows FROM dlproxy.load_log ORDER BY load_id";

    /** The object t is loaded straight, l by way of a landing table, and f by another program's landing rows. */
    private static void open(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.t (id int, v #text)",
                "CREATE TABLE lda.t (" + COLUMNS + ", " + Db.TECHNICAL + ")",
                "CREATE TABLE dw.t (id int, v #text)",
                "CREATE TABLE dw.old (id int, v #text)");
        db.psa("t", "id", COLUMNS);
        db.objects(
                "t: {source: src.t, psa: psa.t}",
                "l: {source: src.t, landing: lda.t, psa: psa.t, warehouse: {table: dw.t, archive: dw.old}}",
                "f: {landing: lda.t, psa: psa.t}");
        db.insert("src.t", row(1, "a"), row(2, "b"), row(3, "c"));
    }

    private static List<String> state(Db db) throws SQLException {
        return db
                .rows("SELECT 'psa', id, v, audit_trail_id, inscription_timestamp FROM psa.t UNION ALL"
                        + " SELECT 'lda', id, v, audit_trail_id, inscription_timestamp FROM lda.t")
                .stream()
                .sorted()
                .toList();
    }

    private static void expectLog(Db db, String... rows) throws SQLException {
        assertThat(db.rows(LOG)).containsExactly(rows);
    }

    @EngineTest
    void eachRunHasARowThatHoldsNoBusinessValue(Db db) throws Exception {
        open(db);
        Loader.of(db.connection()).run(Procedure.LOAD, "t", LoadOptions.DEFAULT.withDryRun());
        db.expect("CALL dlproxy.LOAD(t)", "t|3|0|0");
        db.expect(
                "SELECT COUNT(*) FROM psa.t p JOIN dlproxy.load_log g ON g.load_id = p.audit_trail_id"
                        + " AND g.inscription_timestamp = p.inscription_timestamp AND g.started_at <= g.ended_at AND g.login IS NOT NULL",
                "3");
        db.insert("src.t", row(4711, "x"), row(4711, "y"));
        db.refuses("CALL dlproxy.LOAD(t)", "(id=4711)");
        db.run("DELETE FROM src.t");
        db.refuses("CALL dlproxy.LOAD(t)", "partial extract");
        db.run("ALTER TABLE src.t ADD w int");
        db.refuses("CALL dlproxy.LOAD(t)", "lacks: w");
        expectLog(db, "done|3|0|0", "failed|0|0|0", "failed|0|0|0", "failed|0|0|0");
        List<String> errors =
                db.rows("SELECT error_code, error FROM dlproxy.load_log WHERE status = 'failed' ORDER BY load_id");
        assertThat(errors.get(0)).startsWith("72002|DUPLICATE_KEY").doesNotContain("4711");
        assertThat(errors.get(1)).startsWith("72004|").contains("3 of the 3 live keys");
        assertThat(errors.get(2)).startsWith("71002|").contains("lacks: w");
    }

    @EngineTest
    void aDoneRowIsCommittedWithItsLoad(Db db) throws Exception {
        open(db);
        db.expect("CALL dlproxy.LOAD(t)", "t|3|0|0");
        db.insert("src.t", row(4, "d"));
        db.connection().setAutoCommit(false);
        db.expect("CALL dlproxy.LOAD(t)", "t|1|0|0");
        expectLog(db, "done|3|0|0", "done|1|0|0");
        db.connection().rollback();
        db.connection().setAutoCommit(true);
        expectLog(db, "done|3|0|0");
        db.run("UPDATE dlproxy.format_version SET version = 2");
        db.refuses("CALL dlproxy.LOAD(t)", "a later release");
    }

    @EngineTest
    void rowsThatAreDeletedByHandStayDeleted(Db db) throws Exception {
        open(db);
        db.expect("CALL dlproxy.LOAD(l)", "l|3|0|0");
        db.run("DELETE FROM psa.t WHERE id = 2", "DELETE FROM src.t WHERE id = 2");
        db.expect("CALL dlproxy.LOAD_PSA(l)", "l|0|0|0");
        db.expect("CALL dlproxy.LOAD(l)", "l|0|0|0");
        db.insert("lda.t", row(7, "a", 0, "2020-01-01", "C"), row(7, "a", 0, "2020-01-03", "C"));
        db.expect("CALL dlproxy.LOAD_PSA(f)", "f|1|0|0");
        db.run("DELETE FROM psa.t WHERE id = 7");
        db.expect("CALL dlproxy.LOAD_PSA(f)", "f|0|0|0");
        db.run("UPDATE lda.t SET v = 'A' WHERE inscription_timestamp < '2020-01-02'");
        db.expect("CALL dlproxy.LOAD_PSA(f)", "f|1|1|0");
        db.expect("SELECT v FROM psa.t WHERE id = 7", "A", "a");
    }

    @EngineTest
    void eachUndoTakesBackOneLoad(Db db) throws Exception {
        open(db);
        db.refuses("CALL dlproxy.UNDO_LOAD(l)", "nothing to take back");
        Deque<List<String>> states = new ArrayDeque<>();
        for (String work : List.of(
                "LOAD(l)",
                "UPDATE src.t SET v = 'x' WHERE id = 1",
                "INSERT INTO lda.t VALUES (8, 'h', 0, '2020-01-01', 'C')",
                "LOAD(l)",
                "UPDATE src.t SET v = 'y' WHERE id = 2",
                "LOAD_LANDING(l)",
                "LOAD_PSA(l)")) {
            if (work.startsWith("LOAD")) {
                states.push(state(db));
            }
            db.run(work.startsWith("LOAD") ? "CALL dlproxy." + work : work);
        }
        for (String removed : List.of("1", "0", "3")) {
            db.expect("CALL dlproxy.UNDO_LOAD(l)", "l|0|0|" + removed);
            assertThat(state(db)).isEqualTo(states.pop());
        }
        db.expect("CALL dlproxy.UNDO_LOAD(l)", "l|0|0|3");
        db.expect("SELECT id FROM lda.t", "8");
        db.expect("SELECT COUNT(*) FROM psa.t", "0");
        db.expect("SELECT COUNT(*) FROM dlproxy.load_log WHERE status = 'undone'", "4");
    }

    @EngineTest
    void anUndoLeavesOtherLoadsRowsAlone(Db db) throws Exception {
        open(db);
        db.expect("CALL dlproxy.LOAD(t, at => '2024-01-01')", "t|3|0|0");
        db.expect("CALL dlproxy.LOAD(t, at => '2024-01-01')", "t|0|0|0");
        db.refuses("CALL dlproxy.UNDO_LOAD(l)", "that of the object 't'");
        db.expect("CALL dlproxy.UNDO_LOAD(t)", "t|0|0|0");
        for (String moment : List.of("2024-01-02", "2024-01-01")) {
            db.insert("psa.t", row(9, "z", 0, moment, "C"));
            db.refuses("CALL dlproxy.UNDO_LOAD(t)", "another loader");
            db.run("DELETE FROM psa.t WHERE id = 9");
        }
        db.insert("psa.t", row(9, "z", 0, "2023-01-01", "C"));
        db.expect("CALL dlproxy.UNDO_LOAD(t)", "t|0|0|3");
        db.expect("SELECT id FROM psa.t", "9");
    }

    @EngineTest({Engine.DUCKDB, Engine.POSTGRESQL}) // for its length: the SQL is the same on every engine
    void whatLoadsReplacedIsKeptForTheLastTen(Db db) throws Exception {
        open(db);
        Deque<List<String>> states = new ArrayDeque<>();
        for (int night = 0; night < 13; night++) {
            states.push(state(db));
            db.run("UPDATE src.t SET v = 'v" + night + "' WHERE id = 1", "CALL dlproxy.LOAD(l)");
        }
        String journal = db.rows("SELECT table_name FROM information_schema.tables WHERE table_name LIKE 'landed%'")
                .get(0);
        db.expect("SELECT COUNT(*) FROM dlproxy." + journal, "11");
        for (int undone = 0; undone < 10; undone++) {
            db.run("CALL dlproxy.UNDO_LOAD(l)");
            assertThat(state(db)).isEqualTo(states.pop());
        }
        db.refuses("CALL dlproxy.UNDO_LOAD(l)", "not among the last 10");
    }

    @EngineTest
    void anErasedKeyComesBackByNoLoadOrUndo(Db db) throws Exception {
        open(db);
        db.insert("dw.t", row(1, "a"), row(2, "b"));
        db.insert("dw.old", row(2, "b"));
        db.run("CALL dlproxy.LOAD(l)", "UPDATE src.t SET v = 'x' WHERE id = 2", "CALL dlproxy.LOAD(l)");
        db.refuses("CALL dlproxy.ERASE(l, 2)", "src.t still delivers the key");
        db.refuses("CALL dlproxy.ERASE(l, 2, 3)", "one value for each");
        db.refuses("CALL dlproxy.ERASE(l, 2.5, force => true)", "does not fit");
        db.run("DELETE FROM src.t WHERE id = 2");
        assertThat(db.rows("CALL dlproxy.ERASE(l, ?)", 2)).containsExactly("l|0|0|5");
        db.expect("CALL dlproxy.ERASE(l, '3', force => true)", "l|0|0|1");
        db.run("CALL dlproxy.UNDO_LOAD(l)");
        db.expect(
                "SELECT id FROM psa.t UNION SELECT id FROM lda.t UNION SELECT id FROM dw.t UNION SELECT id FROM dw.old",
                "1");
    }

    @EngineTest(needs = Capability.STORED_PROCEDURES)
    void exportedProceduresDoTheSame(Db db) throws Exception {
        open(db);
        assertThat(dlproxy("export", "--apply", "--url", db.url(), "l").err()).isEmpty();
        assertThat(dlproxy("export", "--apply", "--url", db.url(), "l").out()).doesNotContain("updated");
        db.expect(db.engine.callExported("load_l", ""), "l|3|0|0");
        List<String> loaded = state(db);
        db.run("DELETE FROM src.t WHERE id > 1");
        assertThatThrownBy(() -> db.run(db.engine.callExported("load_l", ""))).hasMessageContaining("partial extract");
        db.insert("src.t", row(3, "c"), row(4, "d"));
        db.expect(db.engine.callExported("load_l", ""), "l|1|0|1");
        db.expect(db.engine.callExported("undo_load_l", ""), "l|0|0|2");
        assertThat(state(db)).isEqualTo(loaded);
        assertThatThrownBy(() -> db.run(db.engine.callExported("erase_l", "1"))).hasMessageContaining("still delivers");
        db.expect(db.engine.callExported("erase_l", "1, force => true"), "l|0|0|2");
        expectLog(db, "done|3|0|0", "failed|0|0|0", "undone|1|0|1", "done|0|0|2", "failed|0|0|0", "done|0|0|2");
        db.expect("SELECT error_code FROM dlproxy.load_log WHERE status = 'failed'", "72004", "72012");
    }

    @EngineTest(needs = Capability.STORED_PROCEDURES)
    void anExportedProcedureLogsACheckInsideAQueryWithoutTheKey(Db db) throws Exception {
        db.notOnBabelfish("runs no CATCH block after a failed conversion from text");
        open(db);
        assertThat(dlproxy("export", "--apply", "--url", db.url(), "t").err()).isEmpty();
        db.insert("src.t", row(4711, "x"), row(4711, "y"));
        assertThatThrownBy(() -> db.run(db.engine.callExported("load_t", ""))).hasMessageContaining("(id=4711)");
        db.expect("SELECT status, error_code FROM dlproxy.load_log WHERE error NOT LIKE '%4711%'", "failed|72002");
    }

    @EngineTest(needs = Capability.LOGINS)
    void aLoginThatMayNotWriteTheLogLoadsOnlyWhereThereIsNone(Db db) throws Exception {
        open(db);
        try (Guest guest = new Guest(db)) {
            for (String table : List.of("src.t", "psa.t")) {
                db.run("GRANT SELECT, INSERT, DELETE ON " + table + " TO " + guest.name);
            }
            Connection connection = guest.connect();
            assertThat(Rows.of(connection, "CALL dlproxy.LOAD(t)")).containsExactly("t|3|0|0");
            db.expect("SELECT DISTINCT audit_trail_id FROM psa.t", "-1");
            assertThatThrownBy(() -> Rows.of(connection, "CALL dlproxy.ERASE(t, 1, force => true)"))
                    .hasMessageContaining("ddl --apply");
            db.expect("CALL dlproxy.LOAD(t)", "t|0|0|0");
            db.insert("src.t", row(4, "d"));
            db.notOnBabelfish("shows a login no table on which it has no right");
            assertThatThrownBy(() -> Rows.of(connection, "CALL dlproxy.LOAD(t)"))
                    .hasMessageContainingAll("this login lacks", "GRANT");
            db.expect("SELECT COUNT(*) FROM psa.t", "3");
            guest.grantOwnTables();
            assertThat(Rows.of(connection, "CALL dlproxy.LOAD(t)")).containsExactly("t|1|0|0");
            db.expect("SELECT login FROM dlproxy.load_log WHERE new_rows = 1", guest.name);
        }
    }
}
