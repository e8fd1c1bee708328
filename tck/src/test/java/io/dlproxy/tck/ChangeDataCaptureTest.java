package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Manual;
import java.util.List;

/** The recipe of docs/catalog.md, on tables that are shaped as those of SQL Server's change data capture. */
class ChangeDataCaptureTest {
    private static final int DELETE = 1;
    private static final int INSERT = 2;
    private static final int BEFORE = 3;
    private static final int AFTER = 4;

    private record Change(int command, int seqval, int operation, int id, String name) {}

    private int transactions;

    private void open(Db db) throws Exception {
        db.run(
                "CREATE TABLE lda.lsn_time_mapping (start_lsn #hash, tran_end_time #ts)",
                "CREATE TABLE lda.dbo_product_CT (__$start_lsn #hash, __$end_lsn #hash, __$seqval #hash, __$operation int,"
                        + " __$update_mask #bytes, id int, name #text, __$command_id int)",
                Manual.example("docs/catalog.md", "tsql", "CREATE VIEW").replace("cdc.", "lda."),
                "CREATE TABLE psa.product (id int NOT NULL, name #text, source_timestamp #ts NOT NULL, " + Db.TECHNICAL
                        + ")");
        db.catalog("objects:\n  product:\n"
                + ("key: [id]\npsa: psa.product\n" + Manual.example("docs/catalog.md", "yaml", "changes:")).indent(4));
        commit(db, "2024-01-01", new Change(1, 1, INSERT, 1, "a"), new Change(2, 2, INSERT, 2, "b"));
    }

    private void commit(Db db, String localTime, Change... changes) throws Exception {
        byte[] lsn = {(byte) ++transactions};
        db.insert("lda.lsn_time_mapping", row(lsn, localTime));
        for (Change change : changes) {
            byte[] seqval = {(byte) change.seqval};
            db.insert(
                    "lda.dbo_product_CT",
                    row(lsn, null, seqval, change.operation, null, change.id, change.name, change.command));
        }
    }

    private static void expectLive(Db db, String... rows) throws Exception {
        db.call("LOAD(product)");
        db.expect("SELECT id, name FROM PSA_CURRENT(product)", rows);
        db.call("LOAD(product)", "0|0|0");
    }

    /** {@code UPDATE product SET id = id + 1}: each row's delete and insert share a seqval, whatever their order was. */
    @EngineTest
    void anUpdateOfThePrimaryKey(Db db) throws Exception {
        open(db);
        commit(
                db,
                "2024-01-02",
                new Change(1, 1, DELETE, 1, "a"),
                new Change(2, 2, DELETE, 2, "b"),
                new Change(3, 1, INSERT, 2, "a"),
                new Change(4, 2, INSERT, 3, "b"));
        expectLive(db, "2|a", "3|b");
    }

    @EngineTest
    void anUpdateOfTheBusinessKey(Db db) throws Exception {
        open(db);
        expectLive(db, "1|a", "2|b");
        commit(
                db,
                "2024-01-02",
                new Change(1, 1, BEFORE, 1, "a"),
                new Change(1, 1, AFTER, 7, "a"),
                new Change(2, 2, BEFORE, 2, "b"),
                new Change(2, 2, AFTER, 2, "B"));
        expectLive(db, "7|a", "2|B");
        db.expect("SELECT id FROM psa.product WHERE change_data_indicator = 'D'", "1");
    }

    @EngineTest
    void inTheRepeatedHourTheLaterCommitWins(Db db) throws Exception {
        open(db);
        String name = "a";
        for (String time : List.of("02:50", "02:10", "02:30", "03:00")) {
            commit(
                    db,
                    "2024-10-27T" + time + ":00",
                    new Change(1, 1, BEFORE, 1, name),
                    new Change(1, 1, AFTER, 1, time));
            name = time;
            expectLive(db, "1|" + time, "2|b");
        }
    }
}
