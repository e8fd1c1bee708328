package io.dlproxy.tck.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.dlproxy.tck.harness.Await;
import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import io.dlproxy.tck.harness.Snapshot;
import io.dlproxy.tck.reliability.Wire.Fault;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;

/** The connection breaks at one round trip after another. */
@Timeout(value = 30, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BrokenConnectionTest {
    /** Whether to try every cut at every round trip on PostgreSQL, and not only where a build has the time. */
    private static final boolean ALL = Boolean.getBoolean("tck.faults.all");

    private static final List<Fault> CUTS = List.of(Fault.CUT_REQUEST, Fault.CUT_REPLY, Fault.CUT_WITHIN_REPLY);

    private interface Work {
        void run(Connection connection) throws SQLException;
    }

    private record Trial(Db db, Fixture fixture, Wire wire, String url, Work work, List<String> after) {
        /** The ways to cut a round trip: one at every {@code stride}th, and two at the last three, which hold the commit. */
        List<Fault> cuts(int trip, int trips, int stride) {
            List<Fault> one = List.of(CUTS.get(trip / stride % CUTS.size()));
            if (db.is(Engine.SQLSERVER)) { // a new connection is slow on Babelfish
                return trip == trips - 2 && stride == 1 ? CUTS.subList(0, 2) : trip == 2 * trips / 3 ? one : List.of();
            }
            return ALL ? CUTS : trip > trips - 3 ? CUTS.subList(0, 2) : trip % stride == 0 ? one : List.of();
        }

        /** Also stalls at that many round trips. */
        void cutEach(String name, int stride, int stalls) throws Exception {
            if (fixture instanceof Depot) {
                succeed(); // the first run also creates the log
            }
            int trips = succeed();
            List<Boolean> committed = new ArrayList<>();
            for (int trip = 1; trip <= trips; trip++) {
                for (Fault fault : cuts(trip, trips, stride)) {
                    committed.add(fail(trip, fault));
                }
            }
            for (int stall = 1; stall <= stalls; stall++) {
                fail(stall * trips / stalls - 1, Fault.STALL);
            }
            succeed();
            System.out.printf(
                    "%s on %s: %d round trips, %d cuts (%d after the commit), %d stalls%n",
                    name, db.engine, trips, committed.size(), Collections.frequency(committed, true), stalls);
        }

        int succeed() throws Exception {
            int trips;
            try (Connection connection = DriverManager.getConnection(url)) {
                wire.arm(0, null);
                work.run(connection);
                trips = wire.trips();
            }
            assertThat(fixture.state()).isEqualTo(after);
            fixture.reset();
            return trips;
        }

        /** Tells whether the rows were written all the same. If so the log says it, and if not no table has changed. */
        boolean fail(int trip, Fault fault) throws Exception {
            String what = fault + " at round trip " + trip;
            List<String> stateBefore = fixture.state();
            Snapshot before = Snapshot.of(fixture.watcher());
            try (Connection connection = DriverManager.getConnection(url)) {
                if (fault == Fault.STALL) {
                    connection.setNetworkTimeout(Runnable::run, db.is(Engine.SQLSERVER) ? 3000 : 500);
                }
                wire.arm(trip, fault);
                SQLException error = catchThrowableOfType(SQLException.class, () -> work.run(connection));
                wire.arm(0, null);
                assertThat((Throwable) error).as(what).isNotNull().message().doesNotContain("dlproxy");
                assertThat(error.getSQLState()).as("%s: %s", what, error).startsWith("08");
            }
            fixture.expectNothingLeft();
            List<String> state = fixture.state();
            Snapshot now = Snapshot.of(fixture.watcher());
            assertThat(state).as(what).isIn(stateBefore, after);
            boolean committed = !state.equals(stateBefore);
            assertThat(runs(now, false) - runs(before, false))
                    .as("runs logged after %s", what)
                    .isEqualTo(committed ? 1 : 0);
            if (committed) {
                assertThat(runs(now, true)).as("failures logged after %s", what).isEqualTo(runs(before, true));
            } else {
                assertThat(now.data()).as(what).isEqualTo(before.data());
            }
            // dlproxy's own tables are altered ahead of the load, and the next try would skip those round trips.
            if (!now.without(Snapshot.LOG).equals(before.without(Snapshot.LOG))) {
                fixture.reset();
            }
            return committed;
        }

        /** How many of the log's rows are failures, or are none. */
        private static long runs(Snapshot snapshot, boolean failed) {
            return Stream.ofNullable(snapshot.tables().get(Snapshot.LOG))
                    .flatMap(log -> log.rows().stream())
                    .filter(row -> row.get("status").equals("failed") == failed)
                    .count();
        }
    }

    private static Work call(String call) {
        return connection -> Depot.run(connection, "CALL dlproxy." + call);
    }

    private static Trial trial(Db db, Fixture fixture, Wire wire, Work work, List<String> after) {
        return new Trial(db, fixture, wire, db.url(wire.url), work, after);
    }

    @EngineTest(needs = Capability.NETWORK)
    void aQueryFailsAndNeverEndsShort(Db db) throws Exception {
        try (Wire wire = new Wire(db)) {
            Trial trial = trial(
                    db,
                    Depot.open(db),
                    wire,
                    connection -> {
                        connection.setAutoCommit(false);
                        Statement statement = connection.createStatement();
                        statement.setFetchSize(1);
                        assertThat(Rows.of(statement.executeQuery("SELECT id FROM LDA_DELTA(t)")))
                                .containsExactlyInAnyOrder("1", "2");
                    },
                    Depot.BEFORE);
            trial.cutEach("A query", 2, db.is(Engine.SQLSERVER) ? 1 : 2);
        }
    }

    @EngineTest(needs = Capability.NETWORK)
    void aLoadIsWholeOrAbsent(Db db) throws Exception {
        try (Wire wire = new Wire(db)) {
            Trial trial = trial(db, Depot.open(db), wire, call("LOAD(t)"), Depot.LOADED);
            trial.cutEach("LOAD", 1, db.is(Engine.SQLSERVER) ? 0 : 3);
        }
    }

    @EngineTest(needs = Capability.NETWORK)
    void soIsALoadThatAltersItsTables(Db db) throws Exception {
        cutAfterTwoLoads(db, "LOAD(t)", TwoLoads.EVOLVED);
    }

    @EngineTest(needs = Capability.NETWORK)
    void soIsAnUndo(Db db) throws Exception {
        cutAfterTwoLoads(db, "UNDO_LOAD(t)", TwoLoads.UNDONE);
    }

    @EngineTest(needs = Capability.NETWORK)
    void soIsAnErasure(Db db) throws Exception {
        cutAfterTwoLoads(db, "ERASE(t, 2, force => true)", TwoLoads.ERASED);
    }

    private static void cutAfterTwoLoads(Db db, String call, List<String> after) throws Exception {
        try (Wire wire = new Wire(db)) {
            trial(db, TwoLoads.open(db), wire, call(call), after)
                    .cutEach(call + " after two loads", db.is(Engine.SQLSERVER) ? 1 : 4, 0);
        }
    }

    @EngineTest(Engine.POSTGRESQL)
    void soAreTheOtherProcedures(Db db) throws Exception {
        Depot depot = Depot.open(db);
        try (Wire wire = new Wire(db)) {
            trial(db, depot, wire, call("NORMALIZE(e)"), Depot.NORMALIZED).cutEach("NORMALIZE", 12, 0);
            trial(db, depot, wire, call("ARCHIVE_DELETED(t)"), Depot.ARCHIVED).cutEach("ARCHIVE_DELETED", 6, 0);
        }
    }

    @EngineTest(Engine.POSTGRESQL)
    void aLoadInTheCallersTransactionKeepsTheConnectionsError(Db db) throws Exception {
        try (Wire wire = new Wire(db)) {
            trial(
                            db,
                            Depot.open(db),
                            wire,
                            connection -> {
                                for (String sql : List.of("BEGIN", "CALL dlproxy.ARCHIVE_DELETED(t)", "COMMIT")) {
                                    Depot.run(connection, sql);
                                }
                            },
                            Depot.ARCHIVED)
                    .cutEach("ARCHIVE_DELETED after BEGIN", 6, 0);
        }
    }

    private static void otherServer(Db db, String url) throws IOException {
        // Babelfish cannot parse the column list of a derived table, with which keys of text are looked up.
        String catalog = db.isBabelfish() ? Depot.CATALOG.replace("[id, v]", "[id]") : Depot.CATALOG;
        db.catalog(catalog + "connections: {other: {url: '" + url + "'}}\n");
    }

    @EngineTest(needs = Capability.NETWORK)
    void keysThatNeverArrivedAreNotTakenForDeleted(Db db) throws Exception {
        Depot depot = Depot.open(db);
        try (Wire wire = new Wire(db)) {
            otherServer(db, wire.url);
            new Trial(db, depot, wire, db.url(), call("ARCHIVE_DELETED(far)"), Depot.ARCHIVED_FROM_AFAR)
                    .cutEach("Keys, the source's side", 3, 0);
            if (db.is(Engine.POSTGRESQL)) {
                otherServer(db, db.realUrl());
                trial(db, depot, wire, call("ARCHIVE_DELETED(far)"), Depot.ARCHIVED_FROM_AFAR)
                        .cutEach("Keys, the warehouse's side", 6, 0);
            }
        }
    }

    /** The source's last round trips read its keys, look up the absent ones, and end its transaction. */
    @EngineTest(Engine.POSTGRESQL)
    void aSilentSourceYieldsToTheTimeoutAndToCancel(Db db) throws Exception {
        Depot depot = Depot.open(db);
        try (Wire wire = new Wire(db)) {
            otherServer(db, wire.url);
            int trips = new Trial(db, depot, wire, db.url(), call("ARCHIVE_DELETED(far)"), Depot.ARCHIVED_FROM_AFAR)
                    .succeed();
            Statement statement = db.connection().createStatement();
            wire.arm(trips - 2, Fault.STALL);
            Future<SQLException> load =
                    Depot.inBackground(() -> statement.execute("CALL dlproxy.ARCHIVE_DELETED(far)"));
            Await.until(
                    "the reader of keys",
                    () -> Thread.getAllStackTraces().keySet().stream()
                            .anyMatch(thread -> thread.getName().startsWith("dlproxy")));
            statement.cancel();
            assertThat(load.get(1, TimeUnit.MINUTES).getSQLState()).isEqualTo("57014");
            depot.expectNothingLeft();
            statement.setQueryTimeout(1);
            for (int trip : List.of(trips - 2, trips - 1)) {
                wire.arm(trip, Fault.STALL);
                load = Depot.inBackground(() -> statement.execute("CALL dlproxy.ARCHIVE_DELETED(far)"));
                assertThat(load.get(1, TimeUnit.MINUTES).getSQLState()).isIn("57014", "08006");
                depot.expectNothingLeft();
            }
            assertThat(depot.state()).isEqualTo(Depot.BEFORE);
            wire.arm(0, null);
            db.call("ARCHIVE_DELETED(far)", "0|0|2");
        }
    }
}
