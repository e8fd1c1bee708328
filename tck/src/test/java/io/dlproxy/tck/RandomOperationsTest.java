package io.dlproxy.tck;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;
import java.sql.SQLException;

/** Any sequence of loads, column changes, undos and erasures agrees with the model. */
class RandomOperationsTest {
    private static final int SEEDS = Math.max(2, Integer.getInteger("tck.seeds", 8) / 4);

    @EngineTest
    void anExtract(Db db) throws Exception {
        play(db, false, false);
    }

    @EngineTest
    void anExtractThroughALandingTable(Db db) throws Exception {
        play(db, false, true);
    }

    @EngineTest
    void aFeed(Db db) throws Exception {
        play(db, true, false);
    }

    @EngineTest
    void aFeedThroughALandingTable(Db db) throws Exception {
        play(db, true, true);
    }

    /** Even seeds evolve by themselves, and odd ones by {@code ddl --apply}. */
    private static void play(Db db, boolean feed, boolean landing) throws Exception {
        int steps = db.isBabelfish() ? 8 : 40; // each of its statements is slow
        for (int seed = 0; seed < SEEDS; seed++) {
            OperatedObject object = new OperatedObject(db, seed, feed, landing, seed % 2 == 0);
            try {
                object.create();
                for (int step = 0; step < steps; step++) {
                    object.step();
                }
                object.undoAll();
            } catch (AssertionError | SQLException e) {
                throw new AssertionError("seed " + seed + ", after " + object.story() + ": " + e.getMessage(), e);
            }
            object.drop();
        }
    }
}
