package io.dlproxy.tck.reliability;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.Rows;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** A small warehouse in which every procedure has something to write, watched through a connection of its own. */
record Depot(Connection watcher) implements Fixture {
    static final String CATALOG = """
        entities:
          e: {table: dw.e, staging: src.t, id: nr, key: [id], references: {v_id: {entity: v, columns: [v]}}}
          v: {table: dw.v, id: nr, key: [v]}
        objects:
          far: {key: [id, v], source: {connection: other, table: src.t}, warehouse: {table: dw.kept, archive: dw.old}}
          t:
            key: [id]
            source: src.t
            landing: lda.t
            psa: psa.t
            warehouse:
              table: dw.kept
              archive: dw.old
              keep: [4]
        """;

    static final List<String> BEFORE = List.of("kept|1|a", "kept|2|b", "kept|3|c", "kept|4|d");
    static final List<String> LOADED = with("lda|1|a", "lda|2|b", "psa|1|a", "psa|2|b");
    static final List<String> NORMALIZED = with("e|1|a", "e|2|b", "v|0|UNKNOWN", "v|0|a", "v|0|b");
    static final List<String> ARCHIVED = List.of("kept|1|a", "kept|2|b", "kept|4|d", "old|3|c");
    static final List<String> ARCHIVED_FROM_AFAR = List.of("kept|1|a", "kept|2|b", "old|3|c", "old|4|d");

    private static List<String> with(String... more) {
        return Stream.concat(BEFORE.stream(), Stream.of(more)).sorted().toList();
    }

    static Depot open(Db db) throws Exception {
        db.catalog(CATALOG);
        return open(db.connect(db.realUrl()), db.engine);
    }

    static Depot open(Connection watcher, Engine engine) throws SQLException {
        Depot depot = new Depot(watcher);
        for (String table : List.of("src.t", "dw.kept", "dw.old", "lda.t", "psa.t")) {
            boolean staged = table.startsWith("lda") || table.startsWith("psa");
            depot.run(engine.spell(
                    "CREATE TABLE " + table + " (id int, v varchar(9)" + (staged ? ", " + Db.TECHNICAL : "") + ")"));
        }
        depot.run(
                "CREATE TABLE dw.e (nr int, id int, v_id int); CREATE TABLE dw.v (nr int, v varchar(9)); INSERT INTO src.t VALUES (1, 'a'), (2, 'b')");
        depot.reset();
        return depot;
    }

    void run(String sql) throws SQLException {
        run(watcher, sql);
    }

    static void run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void reset() throws SQLException {
        run(
                "DELETE FROM lda.t; DELETE FROM psa.t; DELETE FROM dw.e; DELETE FROM dw.v; DELETE FROM dw.old; DELETE FROM dw.kept;"
                        + " INSERT INTO dw.kept VALUES (1, 'a'), (2, 'b'), (3, 'c'), (4, 'd')");
    }

    @Override
    public List<String> state() throws SQLException {
        return Rows.of(
                        watcher,
                        "SELECT 'lda', id, v FROM lda.t UNION ALL SELECT 'psa', id, v FROM psa.t UNION ALL SELECT 'kept', id, v FROM dw.kept"
                                + " UNION ALL SELECT 'old', id, v FROM dw.old UNION ALL SELECT 'v', 0, v FROM dw.v"
                                + " UNION ALL SELECT 'e', e.id, v.v FROM dw.e e LEFT JOIN dw.v v ON v.nr = e.v_id")
                .stream()
                .sorted()
                .toList();
    }

    /** On PostgreSQL. */
    void awaitBlockedSession() throws Exception {
        awaitCount(1, "SELECT COUNT(*) FROM pg_locks WHERE NOT granted");
    }

    /** Starts the call on a thread of its own. The result is its error, or null. */
    static Future<SQLException> inBackground(ThrowingCallable call) {
        FutureTask<SQLException> task = new FutureTask<>(() -> catchThrowableOfType(SQLException.class, call));
        Thread thread = new Thread(task, "background");
        thread.setDaemon(true);
        thread.start();
        return task;
    }
}
