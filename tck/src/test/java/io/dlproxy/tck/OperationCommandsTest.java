package io.dlproxy.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.CommandLineTest.Outcome;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** {@code dlproxy undo} and {@code dlproxy erase}, and what {@code dlproxy load} leaves in the log. */
class OperationCommandsTest {
    private static Outcome dlproxy(Db db, String command, String... arguments) throws SQLException {
        db.disconnect();
        return CommandLineTest.dlproxy(Stream.concat(Stream.of(command, "--url", db.url()), Stream.of(arguments))
                .toArray(String[]::new));
    }

    private static void succeeds(Outcome outcome, String row) {
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.exitCode()).isZero();
        assertThat(outcome.out()).startsWith("object ").containsPattern(row);
    }

    private static void fails(Outcome outcome, String row, String message) {
        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.out()).containsPattern(row + " +failed");
        assertThat(outcome.err()).contains(message).hasLineCount(1);
    }

    @EngineTest
    void undoTakesBackTheNewestLoad(Db db) throws Exception {
        Shop.open(db);
        List<String> before = db.rows("SELECT * FROM psa.customer");
        db.call("LOAD(customer)", "1|1|1");
        succeeds(dlproxy(db, "undo", "customer", "--dry-run"), "customer +UNDO_LOAD +0 +0 +3 +\\d+ +rolled back");
        db.expect("SELECT status FROM dlproxy.load_log", "done");
        succeeds(dlproxy(db, "undo", "CUSTOMER"), "customer +UNDO_LOAD +0 +0 +3 +\\d+ +undone");
        db.query("SELECT * FROM psa.customer").containsExactlyInAnyOrderElementsOf(before);
        fails(dlproxy(db, "undo", "customer"), "customer +UNDO_LOAD", "no load");
        fails(dlproxy(db, "undo", "custmer"), "custmer +UNDO_LOAD", "Did you mean 'customer'?");
        assertThat(dlproxy(db, "undo").exitCode()).isEqualTo(2);
        assertThat(dlproxy(db, "undo", "customer", "category").exitCode()).isEqualTo(2);
    }

    @EngineTest
    void eraseTakesTheKeysPartsAsTheyAreTyped(Db db) throws Exception {
        db.run("CREATE TABLE src.o (nr int, code #text)");
        db.psa("o", "nr, code", "nr int NOT NULL, code #text NOT NULL");
        db.objects("o: {key: [nr, code], source: src.o, psa: psa.o}");
        db.insert("src.o", Db.row(-1, "O'Neil, Jo"), Db.row(-1, "--force"), Db.row(2, "007"), Db.row(2, "7"));
        db.call("LOAD(o)", "4|0|0");
        db.run("DELETE FROM src.o WHERE nr = -1");

        succeeds(dlproxy(db, "erase", "o", "-1", "O'Neil, Jo", "--dry-run"), "o +ERASE +0 +0 +1 +\\d+ +rolled back");
        db.expect("SELECT COUNT(*) FROM psa.o", "4");
        succeeds(dlproxy(db, "erase", "o", "-1", "O'Neil, Jo"), "o +ERASE +0 +0 +1 +\\d+ +erased");
        succeeds(dlproxy(db, "erase", "o", "--", "-1", "--force"), "o +ERASE +0 +0 +1 ");
        succeeds(dlproxy(db, "erase", "o", "9", "absent"), "o +ERASE +0 +0 +0 ");
        fails(dlproxy(db, "erase", "o", "2", "007"), "o +ERASE", "force");
        succeeds(dlproxy(db, "erase", "o", "2", "007", "--force"), "o +ERASE +0 +0 +1 ");
        fails(dlproxy(db, "erase", "o", "2", "--force"), "o +ERASE", "code");
        fails(dlproxy(db, "erase", "o", "2", "7", "7", "--force"), "o +ERASE", "code");
        fails(dlproxy(db, "erase", "o", "1.6", "7", "--force"), "o +ERASE", "nr");
        assertThat(dlproxy(db, "erase", "o").exitCode()).isEqualTo(2);
        db.expect("SELECT nr, code FROM psa.o", "2|7");
    }

    @EngineTest
    void allProceduresOfOneLoadCommandShareARunId(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.good (id int)",
                "CREATE TABLE src.bad (id int)",
                "CREATE TABLE dw.good (id int, gone int)");
        db.run("INSERT INTO src.good VALUES (1)", "INSERT INTO src.bad VALUES (NULL)");
        db.psa("good", "id", "id int NOT NULL");
        db.psa("bad", "id", "id int NOT NULL");
        db.objects(
                "bad: {source: src.bad, psa: psa.bad}",
                "good: {source: src.good, psa: psa.good, warehouse: {table: dw.good, deletedFlag: gone}}");
        assertThat(dlproxy(db, "load").exitCode()).isEqualTo(1);
        assertThat(dlproxy(db, "load", "good").exitCode()).isZero();
        db.query(
                        "SELECT object, \"procedure\", status, (SELECT COUNT(*) FROM dlproxy.load_log r WHERE r.run_id = l.run_id)"
                                + " FROM dlproxy.load_log l ORDER BY load_id")
                .containsExactly(
                        "bad|LOAD|failed|3",
                        "good|LOAD|done|3",
                        "good|MARK_DELETED|done|3",
                        "good|LOAD|done|2",
                        "good|MARK_DELETED|done|2");
    }
}
