package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Opens dlproxy's own tables as their format 1 left them. Those files never change. */
class StoredOwnTablesTest {
    private static final Path STORED = Path.of("src/test/resources/stored/own-tables");

    private static void open(Db db) throws Exception {
        db.catalog(Files.readString(STORED.resolve("catalog.yaml")));
        String script = Files.readString(STORED.resolve(db.engine.name().toLowerCase(Locale.ROOT) + ".sql"));
        db.run(script.split(";\n\n", -1));
    }

    @EngineTest
    void aLoggedLoadCanBeUndone(Db db) throws Exception {
        open(db);
        db.call("UNDO_LOAD(item)", "0|0|2");
        db.expect("SELECT id, n FROM psa.item", "1|1", "2|1", "3|1");
        db.expect("SELECT id, n FROM lda.item", "1|1", "2|1", "3|1");
        db.expect("SELECT load_id, status FROM dlproxy.load_log", "1|done", "2|undone", "3|done", "4|done");
    }

    @EngineTest
    void aCommittedLandingRowIsNotTakenAgain(Db db) throws Exception {
        open(db);
        db.run("DELETE FROM psa.item WHERE id = 2");
        db.call("LOAD_PSA(item)", "0|0|0");
    }

    /** The feed had a repeat of key 1 and a delete of key 2, both on January 3, of which the PSA has neither. */
    @EngineTest
    void aFeedsMarksOutrankLateRows(Db db) throws Exception {
        open(db);
        db.insert("src.price", row(1, 9, "2024-01-02", 1, "U"), row(2, 9, "2024-01-01", 1, "I"));
        db.call("LOAD(price)");
        db.expect("SELECT id, n FROM PSA_CURRENT(price)", "1|1");
    }
}
