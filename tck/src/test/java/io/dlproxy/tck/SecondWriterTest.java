package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import io.dlproxy.tck.harness.Stepping;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Another program commits between every two steps of a load, and nothing that it was told it wrote is lost. Each kind of
 * write runs alone, and then in seeded mixes. Every step has rows of its own: in SQL and in facts, {@code 1##} stands for
 * the key 100 + the step's number.
 */
class SecondWriterTest {
    private static final int SEEDS = Integer.getInteger("tck.seeds", 8) / 4;
    private static final int STEPS = 100;

    /** If the statement changes a row, the tables must show {@code fact} in the end, and need not show {@code replaced}. */
    private record Write(String sql, String fact, String replaced) {
        Write(String sql, String fact) {
            this(sql, fact, "");
        }
    }

    @FunctionalInterface
    private interface Action {
        void run() throws SQLException;
    }

    /**
     * @param facts the query that shows them
     * @param lasting those that must hold from the start
     * @param settle loads again, undisturbed, and asserts that the tables have caught up
     */
    private record Scene(
            String call, Action reset, String facts, List<String> lasting, List<Write> writes, Action settle) {}

    @EngineTest
    void load(Db db) throws Exception {
        race(db, psaScene(db, "LOAD(t)"));
    }

    @EngineTest
    void loadLanding(Db db) throws Exception {
        race(db, psaScene(db, "LOAD_LANDING(t)"));
    }

    @EngineTest
    void loadPsa(Db db) throws Exception {
        race(db, psaScene(db, "LOAD_PSA(t)"));
    }

    private static Scene psaScene(Db db, String call) throws Exception {
        db.run(
                "CREATE TABLE src.t (id int, v varchar(9))",
                "CREATE TABLE lda.t (id int, v varchar(9), " + Db.TECHNICAL + ")",
                "CREATE TABLE psa.t (id int, v varchar(9), " + Db.TECHNICAL + ")");
        db.objects("t: {key: [id], source: src.t, landing: lda.t, psa: psa.t, maxDeleteShare: 1}");
        return new Scene(
                call,
                () -> {
                    fill(db, "src.t", n -> row(100 + n, n % 2 == 0 ? "old" : "new"));
                    fill(db, "psa.t", n -> row(100 + n, "old", "2024-01-01", "C"));
                    fill(db, "lda.t", n -> row(200 + n, "waiting", "2024-01-02", "C"));
                    if (call.startsWith("LOAD_LANDING")) {
                        db.run("INSERT INTO psa.t SELECT * FROM lda.t");
                    }
                },
                "SELECT id, v FROM lda.t UNION ALL SELECT id, v FROM psa.t",
                List.of("1##|old", "2##|waiting"),
                List.of(
                        new Write("INSERT INTO lda.t VALUES (3##, 'landed', '2024-01-03', 'C')", "3##|landed"),
                        new Write("INSERT INTO lda.t VALUES (1##, 'landed', '2024-01-03', 'C')", "1##|landed"),
                        new Write(
                                "UPDATE lda.t SET v = 'mended', inscription_timestamp = '2024-01-03' WHERE id = 2## AND inscription_timestamp = '2024-01-02'",
                                "2##|mended",
                                "2##|waiting"),
                        new Write("INSERT INTO psa.t VALUES (1##, 'stored', '2024-01-04', 'C')", "1##|stored"),
                        new Write("INSERT INTO src.t VALUES (4##, 'new')", ""),
                        new Write("UPDATE src.t SET v = 'newer' WHERE id = 1##", ""),
                        new Write("DELETE FROM src.t WHERE id = 1##", "")),
                () -> {
                    db.call("LOAD(t)");
                    expectSame(db, "SELECT id, v FROM PSA_CURRENT(t)", "SELECT id, v FROM src.t");
                });
    }

    @EngineTest
    void archiveDeleted(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.t (id int)",
                "CREATE TABLE dw.t (id int, v varchar(9))",
                "CREATE TABLE dw.old (id int, v varchar(9))");
        db.objects("t: {key: [id], source: src.t, maxDeleteShare: 1, warehouse: {table: dw.t, archive: dw.old}}");
        race(
                db,
                new Scene(
                        "ARCHIVE_DELETED(t)",
                        () -> {
                            fill(db, "src.t", n -> row(100 + n));
                            fill(db, "dw.t", n -> row(200 + n, "gone"));
                            db.run("DELETE FROM dw.old", "INSERT INTO dw.t SELECT id, 'live' FROM src.t");
                        },
                        "SELECT 'kept', id, v FROM dw.t UNION ALL SELECT 'kept', id, v FROM dw.old UNION ALL SELECT 'live', id, v FROM dw.t",
                        List.of("kept|1##|live", "kept|2##|gone"),
                        List.of(
                                new Write("INSERT INTO dw.t VALUES (2##, 'second')", "kept|2##|second"),
                                new Write(
                                        "UPDATE dw.t SET v = 'mended' WHERE id = 2## AND v = 'gone'",
                                        "kept|2##|mended",
                                        "kept|2##|gone"),
                                new Write(
                                        "INSERT INTO src.t VALUES (2##); INSERT INTO dw.t VALUES (2##, 'back')",
                                        "live|2##|back"),
                                new Write(
                                        "INSERT INTO src.t VALUES (3##); INSERT INTO dw.t VALUES (3##, 'new')",
                                        "live|3##|new"),
                                new Write("DELETE FROM src.t WHERE id = 1##", "")),
                        () -> {
                            db.call("ARCHIVE_DELETED(t)");
                            expectSame(db, "SELECT DISTINCT id FROM dw.t", "SELECT id FROM src.t");
                            db.expect(
                                    "SELECT id, v FROM (SELECT * FROM dw.t UNION ALL SELECT * FROM dw.old) AS kept GROUP BY id, v HAVING COUNT(*) > 1");
                        }));
    }

    @EngineTest
    void markDeleted(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int)", "CREATE TABLE dw.t (id int, v varchar(9), gone varchar(1))");
        db.objects("t: {key: [id], source: src.t, maxDeleteShare: 1, warehouse: {table: dw.t, deletedFlag: gone}}");
        race(
                db,
                new Scene(
                        "MARK_DELETED(t)",
                        () -> {
                            fill(db, "src.t", n -> row(100 + n));
                            fill(db, "dw.t", n -> row(200 + n, "gone", "N"));
                            db.run("INSERT INTO dw.t SELECT id, 'back', 'Y' FROM src.t");
                        },
                        "SELECT id, v, gone FROM dw.t",
                        List.of("1##|back|N", "2##|gone|Y"),
                        List.of(
                                new Write("INSERT INTO dw.t VALUES (3##, 'flagged', 'Y')", "3##|flagged|Y"),
                                new Write("UPDATE dw.t SET v = 'mended' WHERE id = 2##", "2##|mended|Y", "2##|gone|Y"),
                                new Write(
                                        "INSERT INTO src.t VALUES (4##); INSERT INTO dw.t VALUES (4##, 'new', 'N')",
                                        "4##|new|N")),
                        () -> {
                            db.call("MARK_DELETED(t)");
                            expectSame(db, "SELECT id FROM dw.t WHERE gone = 'N'", "SELECT id FROM src.t");
                        }));
    }

    @EngineTest
    void normalize(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.e (id int, v varchar(9), note varchar(9), city int)",
                "CREATE TABLE dw.e (nr int, id int UNIQUE, v varchar(9), note varchar(9), city_nr int)",
                "CREATE TABLE dw.city (nr int, code int UNIQUE)");
        db.catalog("""
                entities:
                  e: {table: dw.e, staging: src.e, id: nr, key: [id], references: {city_nr: {entity: city, columns: [city]}}}
                  city: {table: dw.city, id: nr, key: [code]}
                """);
        race(
                db,
                new Scene(
                        "NORMALIZE(e)",
                        () -> {
                            fill(db, "src.e", n -> row(100 + n, "new", null, null));
                            fill(db, "dw.e", n -> row(n, 100 + n, "old", "old", 1));
                            fill(db, "dw.city", n -> row(n, n));
                            db.run("INSERT INTO src.e SELECT id + 100, v, note, id FROM src.e");
                        },
                        "SELECT 'note', id, note FROM dw.e UNION ALL SELECT 'city', e.id, CAST(c.code AS varchar(9)) FROM dw.e e JOIN dw.city c ON c.nr = e.city_nr",
                        List.of("note|1##|old", "city|1##|1", "city|2##|1##"),
                        List.of(
                                new Write(
                                        "UPDATE dw.e SET note = 'mended' WHERE id = 1##",
                                        "note|1##|mended",
                                        "note|1##|old"),
                                new Write("UPDATE dw.e SET city_nr = 2 WHERE id = 1##", "city|1##|2", "city|1##|1"),
                                new Write("INSERT INTO dw.e VALUES (-3##, 3##, 'own', 'own', 1)", "note|3##|own"),
                                new Write("INSERT INTO src.e VALUES (4##, 'new', NULL, 4##)", "")),
                        () -> {
                            db.call("NORMALIZE(e)");
                            expectSame(db, "SELECT id, v FROM dw.e WHERE v <> 'own'", "SELECT id, v FROM src.e");
                        }));
    }

    private static void fill(Db db, String table, IntFunction<List<Object>> row) throws SQLException {
        db.run("DELETE FROM " + table);
        db.insertAll(table, IntStream.range(0, STEPS).mapToObj(row).toList());
    }

    private static void expectSame(Db db, String query, String other) throws SQLException {
        db.query(query).containsExactlyInAnyOrderElementsOf(db.rows(other));
    }

    private static void race(Db db, Scene scene) throws Exception {
        try (Race race = new Race(db, scene)) {
            for (Write write : scene.writes) {
                race.run(write.sql, step -> List.of(write));
            }
            for (int seed = 0; seed < SEEDS; seed++) {
                Random random = new Random(seed);
                race.run(
                        "seed " + seed,
                        step -> scene.writes.stream()
                                .filter(write -> random.nextInt(3) == 0)
                                .toList());
            }
        }
    }

    private static final class Race implements AutoCloseable {
        private final Db db;
        private final Scene scene;
        private final Connection loader;
        private final Connection writer;
        private final ExecutorService thread = Executors.newSingleThreadExecutor();
        private final Set<String> facts = ConcurrentHashMap.newKeySet();
        private final List<Future<?>> sent = new ArrayList<>();
        private IntFunction<List<Write>> writesAt = step -> List.of();
        private int step;
        private boolean deleting;
        private boolean blocked;

        Race(Db db, Scene scene) throws SQLException {
            this.db = db;
            this.scene = scene;
            this.loader = Stepping.wrap(db, db.connect(db.realUrl()), this::between);
            this.writer = db.connect(db.realUrl());
            writer.setAutoCommit(false);
        }

        /** A load may give way to the writer. That then starts later, until a load gets through. */
        void run(String name, IntFunction<List<Write>> writes) throws Exception {
            for (int first = 0; ; first += 1 + first / 8) {
                int from = first;
                String where = "%s on %s, with %s from step %d".formatted(scene.call, db.engine, name, first);
                SQLException refusal = load(at -> at < from ? List.of() : writes.apply(at), where);
                if (refusal == null) {
                    assertThat(step).as(where).isGreaterThan(first);
                    expectFacts(where);
                    scene.settle.run();
                    expectFacts(where + ", and again");
                    return;
                }
                assertThat(refusal.getMessage()).as(where).containsPattern("never reached|Conflict on|changed while");
            }
        }

        private SQLException load(IntFunction<List<Write>> writes, String where) throws Exception {
            scene.reset.run();
            facts.clear();
            scene.lasting.forEach(fact -> IntStream.range(0, STEPS).forEach(n -> facts.add(numbered(fact, n))));
            sent.clear();
            step = 0;
            deleting = false;
            blocked = false;
            writesAt = writes;
            try (Statement statement = loader.createStatement()) {
                SQLException refusal = catchThrowableOfType(
                        SQLException.class, () -> statement.executeUpdate("CALL dlproxy." + scene.call));
                for (Future<?> write : sent) {
                    write.get(1, TimeUnit.MINUTES);
                }
                assertThat(step).as(where).isLessThanOrEqualTo(STEPS);
                return refusal;
            }
        }

        private void expectFacts(String where) throws SQLException {
            List<String> lost = new ArrayList<>(facts);
            lost.removeAll(Set.copyOf(db.rows(scene.facts)));
            assertThat(lost).as("lost by %s", where).isEmpty();
        }

        private void between(String next) throws Exception {
            int now = step++;
            for (Write write : writesAt.apply(now)) {
                // DuckDB tells an UPDATE that it changed a row which an open transaction has deleted.
                if (!(deleting && !db.has(Capability.LOCK_WAITS) && !write.replaced.isEmpty())) {
                    sent.add(thread.submit(() -> commit(write, now)));
                    awaitEndOrLock(sent.get(sent.size() - 1));
                }
            }
            deleting |= next.matches("(?s)DELETE FROM .*|UPDATE \\S+ SET (\\S+) = \\1.*");
        }

        private boolean commit(Write write, int at) throws SQLException {
            try (Statement statement = writer.createStatement()) {
                int rows = 0;
                for (String sql : numbered(write.sql, at).split("; ", -1)) {
                    rows = statement.executeUpdate(sql);
                }
                writer.commit();
                if (rows > 0 && !write.fact.isEmpty()) {
                    facts.remove(numbered(write.replaced, at));
                    facts.add(numbered(write.fact, at));
                }
                return true;
            } catch (SQLException gaveWay) {
                assertThat(gaveWay.getMessage()).contains("Conflict on"); // DuckDB makes no writer wait
                writer.rollback();
                return false;
            }
        }

        /** Once the writer waits for the load, its further writes queue up behind that one. */
        private void awaitEndOrLock(Future<?> write) throws Exception {
            while (!blocked) {
                try {
                    write.get(50, TimeUnit.MILLISECONDS);
                    return;
                } catch (TimeoutException running) {
                    blocked = db.has(Capability.LOCK_WAITS)
                            && !Rows.of(
                                            db.connection(),
                                            db.is(Engine.POSTGRESQL)
                                                    ? "SELECT 1 FROM pg_locks WHERE NOT granted"
                                                    : "SELECT 1 FROM sys.sysprocesses WHERE blocked <> 0")
                                    .isEmpty();
                }
            }
        }

        private static String numbered(String text, int step) {
            return text.replace("##", "%02d".formatted(step));
        }

        @Override
        public void close() {
            thread.shutdownNow();
        }
    }
}
