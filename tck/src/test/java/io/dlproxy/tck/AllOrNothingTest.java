package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import io.dlproxy.tck.harness.Stepping;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** No failure and no race loses or doubles a row. */
class AllOrNothingTest {
    private static final List<String> CALLS = List.of(
            "LOAD_LANDING(t)",
            "LOAD_PSA(t)",
            "LOAD(feed)",
            "LOAD(t)",
            "MARK_DELETED(t)",
            "ARCHIVE_DELETED(t)",
            "NORMALIZE(e)");
    private static final String STATE = Stream.of(
                    "'psa', id, v FROM psa.t",
                    "'feed', id, v FROM psa.feed",
                    "'lda', id, v FROM lda.t",
                    "'flag', id, gone FROM dw.flagged",
                    "'kept', id, v FROM dw.kept",
                    "'old', id, v FROM dw.old",
                    "'e', id, NULL FROM dw.e",
                    "'v', 0, v FROM dw.v")
            .collect(joining(" UNION ALL SELECT ", "SELECT ", ""));

    private static void warehouse(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.t (id int, v varchar(9))",
                "CREATE TABLE src.feed (id int, v varchar(9), changed #ts)",
                "CREATE TABLE lda.t (id int, v varchar(9), " + Db.TECHNICAL + ")",
                "CREATE TABLE psa.t (id int, v varchar(9), " + Db.TECHNICAL + ")",
                "CREATE TABLE psa.feed (id int, v varchar(9), source_timestamp #ts, " + Db.TECHNICAL + ")",
                "CREATE TABLE dw.flagged (id int, gone varchar(1))",
                "CREATE TABLE dw.kept (id int, v varchar(9))",
                "CREATE TABLE dw.old (id int, v varchar(9))",
                "CREATE TABLE dw.e (nr int, id int, v_id int)",
                "CREATE TABLE dw.v (nr int, v varchar(9))");
        db.catalog("""
                objects:
                  t: {key: [id], source: src.t, landing: lda.t, psa: psa.t, warehouse: [{table: dw.flagged, deletedFlag: gone}, {table: dw.kept, archive: dw.old}]}
                  feed: {key: [id], psa: psa.feed, changes: {table: src.feed, timestamp: changed}}
                entities:
                  e: {table: dw.e, staging: src.t, id: nr, key: [id], references: {v_id: {entity: v, columns: [v]}}}
                  v: {table: dw.v, id: nr, key: [v]}
                """);
        db.insert("src.t", row(1, "a"), row(2, "b"));
        db.insert("src.feed", row(1, "a", "2024-01-01"));
        db.insert("dw.flagged", row(1, "N"), row(2, "Y"), row(3, "N"));
        db.insert("dw.kept", row(1, "a"), row(3, "c"));
    }

    /** The real connection, on which {@code failure} runs instead of the statement that the countdown reaches. */
    private static Connection failing(Db db, Connection real, AtomicInteger countdown, Callable<?> failure)
            throws SQLException {
        return Stepping.wrap(db, real, sql -> {
            if (!sql.equals("COMMIT") && countdown.decrementAndGet() == 0) {
                failure.call();
            }
        });
    }

    @EngineTest
    void aFailureAtAnyStepLeavesEverythingAsItWas(Db db) throws Exception {
        warehouse(db);
        Connection real = db.connect(db.realUrl());
        AtomicInteger countdown = new AtomicInteger();
        Connection connection = failing(db, real, countdown, () -> Rows.of(real, "SELECT * FROM injected_failure"));
        for (String call : CALLS) {
            if (call.equals("LOAD(t)")) {
                db.run("UPDATE src.t SET v = 'B' WHERE id = 2");
            }
            List<String> before = db.rows(STATE);
            int step = 0;
            try (PreparedStatement statement = connection.prepareStatement("CALL dlproxy." + call)) {
                for (boolean failed = true; failed; ) {
                    countdown.set(++step);
                    SQLException error = catchThrowableOfType(SQLException.class, statement::executeUpdate);
                    failed = error != null;
                    if (failed) {
                        assertThat(error.getMessage()).contains("injected_failure");
                        db.query(STATE)
                                .as("%s, failing at step %d", call, step)
                                .containsExactlyInAnyOrderElementsOf(before);
                    }
                }
            }
            assertThat(step).isGreaterThan(8);
            assertThat(db.rows(STATE)).isNotEqualTo(before);
        }
        expectLoaded(db, "psa|2|b");
    }

    private static void expectLoaded(Db db, String... more) throws SQLException {
        db.expect(
                STATE,
                Stream.concat(
                                Stream.of(more),
                                Stream.of(
                                        "psa|1|a",
                                        "psa|2|B",
                                        "feed|1|a",
                                        "lda|2|B",
                                        "flag|1|N",
                                        "flag|2|N",
                                        "flag|3|Y",
                                        "kept|1|a",
                                        "old|3|c",
                                        "e|1|NULL",
                                        "e|2|NULL",
                                        "v|0|a",
                                        "v|0|B",
                                        "v|0|UNKNOWN"))
                        .toArray(String[]::new));
    }

    @EngineTest
    void aLoadThatIsKilledAfterItsWritesLeavesNoRowAndNoLock(Db db) throws Exception {
        warehouse(db);
        List<String> before = db.rows(STATE);
        AtomicInteger countdown = new AtomicInteger(Integer.MAX_VALUE);
        Connection real = db.connect(db.realUrl());
        try (Statement statement = failing(db, real, countdown, () -> {
                    real.close();
                    return null;
                })
                .createStatement()) {
            for (int load = 0; load < 2; load++) { // the first also creates dlproxy's own tables
                countdown.set(Integer.MAX_VALUE);
                statement.executeUpdate("CALL dlproxy.LOAD(t)");
                db.run("DELETE FROM psa.t", "DELETE FROM lda.t");
            }
            countdown.set(Integer.MAX_VALUE - countdown.get()); // the last statement before the commit
            assertThatThrownBy(() -> statement.executeUpdate("CALL dlproxy.LOAD(t)"))
                    .isInstanceOf(SQLException.class);
        }
        db.query(STATE).containsExactlyInAnyOrderElementsOf(before);
        db.call("LOAD(t)", "2|0|0");
    }

    @EngineTest
    void eightLoadsAtOnceWriteOneSetOfRows(Db db) throws Exception {
        warehouse(db);
        ExecutorService threads = Executors.newFixedThreadPool(8);
        List<Connection> connections = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            connections.add(db.connect(db.url()));
        }
        for (String call : CALLS.subList(2, CALLS.size())) {
            CyclicBarrier start = new CyclicBarrier(8);
            int wrote = 0;
            for (Future<Integer> result : threads.invokeAll(connections.stream()
                    .map(connection -> (Callable<Integer>) () -> {
                        try (Statement statement = connection.createStatement()) {
                            start.await();
                            return statement.executeUpdate("CALL dlproxy." + call);
                        }
                    })
                    .toList())) {
                try {
                    wrote += Math.min(1, result.get());
                } catch (ExecutionException lost) { // DuckDB makes no load wait
                    assertThat(db.has(Capability.LOCK_WAITS))
                            .as("%s", lost.getCause())
                            .isFalse();
                    assertThat(lost.getCause()).hasMessageContaining("dlproxy is loading");
                }
            }
            assertThat(wrote).as(call).isEqualTo(1);
        }
        threads.shutdown();
        db.expect(
                "SELECT id, v FROM psa.t UNION ALL SELECT id, v FROM psa.feed UNION ALL SELECT id, v FROM dw.old",
                "1|a",
                "2|b",
                "1|a",
                "3|c");
        db.expect("SELECT COUNT(*) FROM dw.e UNION ALL SELECT COUNT(*) FROM dw.v", "2", "3");
    }

    @EngineTest(needs = Capability.SNAPSHOT_WRITES)
    void aTransactionThatBeganBeforeAnotherLoadCannotRepeatIt(Db db) throws Exception {
        warehouse(db);
        db.call("LOAD(feed)", "1|0|0");
        db.insert("src.feed", row(2, "b", "2024-01-02"));
        db.connection().setAutoCommit(false);
        db.expect("SELECT COUNT(*) FROM psa.feed", "1");
        Rows.of(db.connect(db.url()), "CALL dlproxy.LOAD(feed)");
        db.refuses("CALL dlproxy.LOAD(feed)", "dlproxy is loading", "whole transaction was rolled back");
        db.expect("SELECT COUNT(*) FROM psa.feed", "2");
    }

    @EngineTest
    void theFirstLoadsOfSeveralObjectsCanCreateTheLogAtOnce(Db db) throws Exception {
        warehouse(db);
        List<String> calls = List.of("LOAD(t)", "LOAD(feed)", "NORMALIZE(e)");
        CyclicBarrier planned = new CyclicBarrier(calls.size());
        List<Callable<List<String>>> loads = new ArrayList<>();
        for (String call : calls) {
            Connection connection = failing(db, db.connect(db.realUrl()), new AtomicInteger(1), planned::await);
            loads.add(() -> Rows.of(connection, "CALL dlproxy." + call));
        }
        ExecutorService threads = Executors.newCachedThreadPool();
        for (Future<List<String>> result : threads.invokeAll(loads)) {
            assertThat(result.get()).hasSize(1);
        }
        threads.shutdown();
        db.expect("SELECT status FROM dlproxy.load_log", "done", "done", "done");
        db.expect("SELECT version FROM dlproxy.format_version", "1");
    }

    /** More rows than DuckDB keeps in one group, after steps that have nothing to write. */
    @EngineTest(Engine.DUCKDB)
    void aLargeFirstLoadArrivesWhole(Db db) throws Exception {
        warehouse(db);
        db.run(
                "DELETE FROM src.t",
                "INSERT INTO src.t SELECT range, range FROM range(130000)",
                "INSERT INTO dw.v VALUES (1, 'UNKNOWN')");
        db.call("LOAD(t)", "130000|0|0");
        db.call("NORMALIZE(e)", "130000|0|0");
        db.expect(
                "SELECT (SELECT COUNT(*) FROM psa.t), (SELECT COUNT(*) FROM dw.e), (SELECT COUNT(*) FROM dw.v)",
                "130000|130000|130001");
        db.call("LOAD(t)", "0|0|0");
    }
}
