package io.dlproxy.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** A feed's current state is the model's for any split, order and repetition of its batches. */
class RandomFeedsTest {
    private static final int SEEDS = Integer.getInteger("tck.seeds", 8) / 8;
    private static final int KEYS = 40;

    private static final String TIMED = "timestamp: changed, sequence: [seq]";
    private static final String VERSIONED = "sequence: [seq]";

    /** A key's changes have sequence numbers in the order of their timestamps. A delete has no value. */
    private record Change(int id, String value, LocalDateTime changed, int sequence) {
        List<Object> row() {
            return Db.row(id, sequence % 4 == 3 ? "k" : "K", value, changed, sequence, value == null ? "D" : "U");
        }
    }

    private interface Load {
        void run(Random random) throws SQLException;
    }

    @EngineTest
    void byTimestamp(Db db) throws Exception {
        open(db, TIMED, "");
        check(db, 1, random -> db.call("LOAD(t)"));
    }

    @EngineTest
    void byInterval(Db db) throws Exception {
        open(db, TIMED + ", interval: day", "");
        check(db, 2, random -> db.call("LOAD(t)"));
    }

    @EngineTest
    void bySequence(Db db) throws Exception {
        open(db, VERSIONED, "");
        check(db, 3, random -> db.call("LOAD(t)"));
    }

    @EngineTest
    void byTimestampThroughALandingTable(Db db) throws Exception {
        open(db, TIMED, ", landing: lda.t");
        check(db, 4, random -> throughLanding(db, random));
    }

    @EngineTest
    void bySequenceThroughALandingTable(Db db) throws Exception {
        open(db, VERSIONED, ", landing: lda.t");
        check(db, 5, random -> throughLanding(db, random));
    }

    @EngineTest(needs = Capability.STORED_PROCEDURES)
    void byAnExportedProcedure(Db db) throws Exception {
        open(db, TIMED, "");
        checkExported(db, 6);
    }

    @EngineTest(needs = Capability.STORED_PROCEDURES)
    void bySequenceAndAnExportedProcedure(Db db) throws Exception {
        open(db, VERSIONED, "");
        checkExported(db, 7);
    }

    private static void checkExported(Db db, int salt) throws Exception {
        apply(db, "export");
        Connection raw = db.connect(db.realUrl());
        check(db, salt, random -> Rows.of(raw, db.engine.callExported("load_t", "")));
    }

    private static void throughLanding(Db db, Random random) throws SQLException {
        if (random.nextBoolean()) {
            db.call("LOAD(t)");
        } else {
            db.call("LOAD_LANDING(t)");
            db.call("LOAD_PSA(t)");
        }
    }

    private static void open(Db db, String order, String settings) throws Exception {
        db.run("CREATE TABLE src.t (id int, code #loose, v #text, changed #ts, seq int, op char(1))");
        db.objects("t: {key: [id, code], psa: psa.t, ignore: [changed], changes: {table: src.t, indicator: op, " + order
                + "}" + settings + "}");
        apply(db, "ddl");
    }

    private static void apply(Db db, String command) throws SQLException {
        db.disconnect();
        assertThat(CommandLineTest.dlproxy(command, "--apply", "--url", db.url())
                        .err())
                .isEmpty();
    }

    /** Each seed has keys of its own, and each key a split and order of its own. */
    private static void check(Db db, int salt, Load load) throws SQLException {
        List<Change> delivered = new ArrayList<>();
        for (int seed = 0; seed < Math.max(SEEDS, 1); seed++) {
            Random random = new Random(100L * seed + salt);
            List<List<Change>> batches = batches(random, seed * KEYS, db.isBabelfish() ? 2 : 4);
            for (List<Change> batch : batches) {

                db.run("DELETE FROM src.t");
                db.insertAll("src.t", batch.stream().map(Change::row).toList());
                load.run(random);
                delivered.addAll(batch);
                db.query("SELECT id, v FROM PSA_CURRENT(t)")
                        .as("seed %d", seed)
                        .containsExactlyInAnyOrderElementsOf(current(delivered));
                db.expect("SELECT * FROM LDA_CONDENSED(t)");
            }
        }
        db.call("LOAD(t)", "0|0|0");
    }

    private static List<List<Change>> batches(Random random, int firstKey, int count) {
        List<List<Change>> batches =
                Stream.<List<Change>>generate(ArrayList::new).limit(count).toList();
        for (int id = firstKey; id < firstKey + KEYS; id++) {
            LocalDateTime changed = LocalDateTime.of(2024, 1, 1, 0, 0);
            int changes = 2 + random.nextInt(6);
            for (int sequence = 0; sequence < changes; sequence++) {
                changed = changed.plusHours(10L * random.nextInt(3));
                Change change =
                        new Change(id, Arrays.asList("A", "A", "B", null).get(random.nextInt(4)), changed, sequence);
                do {
                    batches.get(random.nextInt(count)).add(change);
                } while (random.nextInt(3) == 0);
            }
        }
        return batches;
    }

    /** The model: each key's last change, unless that is a delete. */
    private static List<String> current(List<Change> delivered) {
        Map<Integer, Change> last = new HashMap<>();
        delivered.forEach(change -> last.merge(change.id, change, (a, b) -> a.sequence < b.sequence ? b : a));
        return last.values().stream()
                .filter(change -> change.value != null)
                .map(change -> change.id + "|" + change.value)
                .toList();
    }
}
