package io.dlproxy.tck.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.yaml.CatalogFile;
import io.dlproxy.driver.wrap.ConnectionWrapper;
import io.dlproxy.runtime.connect.ConnectionSpec;
import io.dlproxy.runtime.support.Reflective;
import io.dlproxy.tck.harness.Await;
import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Jvm;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A load meets a kill, a restart, a cancel, a timeout, a rollback or an edit of the catalog. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class InterruptedLoadTest {
    private static final String QUERY = "SELECT * FROM LDA_DELTA(t)";
    private static final String LOAD = "CALL dlproxy.LOAD(t)";

    /** Our connection over a real one, on which {@code instead} stands for the methods of these names. */
    private static Connection replacing(String url, Set<String> methods, Callable<?> instead) throws SQLException {
        ConnectionSpec target = ConnectionSpec.of(url, null);
        Connection real = target.connectReal();
        return ConnectionWrapper.around(
                Reflective.proxy(
                        Connection.class,
                        (self, method, arguments) -> methods.contains(method.getName())
                                ? instead.call()
                                : Reflective.call(real, method, arguments)),
                target);
    }

    /** Loads, and waits to be killed where it would commit. */
    public static void main(String[] url) throws Exception {
        Depot.run(
                replacing(url[0], Set.of("commit"), () -> {
                    System.out.println("written");
                    return System.in.read();
                }),
                LOAD);
    }

    @EngineTest
    void theProcessIsKilled(Db db) throws Exception {
        Depot.open(db);
        db.disconnect();
        Process process = Jvm.java(Jvm.main(InterruptedLoadTest.class, 128, db.url()))
                .redirectErrorStream(true)
                .start();
        try {
            assertThat(process.inputReader().lines().anyMatch("written"::equals))
                    .isTrue();
        } finally {
            process.toHandle().destroyForcibly();
            process.waitFor();
        }
        expectUntouchedAndLoadable(new Depot(db.connect(db.realUrl())), db.connection());
    }

    private static void expectUntouchedAndLoadable(Depot depot, Connection connection) throws Exception {
        depot.expectNothingLeft();
        assertThat(depot.state()).isEqualTo(Depot.BEFORE);
        Depot.run(connection, LOAD);
        assertThat(depot.state()).isEqualTo(Depot.LOADED);
    }

    @EngineTest(Engine.POSTGRESQL)
    void theServerRestarts(Db db) throws Exception {
        db.catalog(Depot.CATALOG);
        EmbeddedPostgres.Builder server = EmbeddedPostgres.builder()
                .setLocaleConfig("locale", "C")
                .setDataDirectory(db.folder.resolve("data"))
                .setCleanDataDirectory(false);

        Future<SQLException> load;
        try (EmbeddedPostgres first = server.start()) {
            String url = first.getJdbcUrl("postgres", "postgres");
            db.run(db.connect(url), "CREATE SCHEMA src; CREATE SCHEMA lda; CREATE SCHEMA psa; CREATE SCHEMA dw");
            Depot depot = Depot.open(db.connect(url), db.engine);
            depot.run("""
                CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END';
                CREATE TRIGGER hold AFTER INSERT ON psa.t EXECUTE FUNCTION hold()""");
            db.run(db.connect(url), "SELECT pg_advisory_lock(1)");
            Connection loading = db.connect(db.url(url));
            load = Depot.inBackground(() -> Depot.run(loading, LOAD));
            depot.awaitBlockedSession();
        }
        assertThat(load.get().getSQLState()).isIn("57P01", "08006");
        try (EmbeddedPostgres second = server.start()) {
            String url = second.getJdbcUrl("postgres", "postgres");
            expectUntouchedAndLoadable(new Depot(db.connect(url)), db.connect(db.url(url)));
        }
    }

    @EngineTest
    void aLoadThatCannotBeUndoneCannotBeCommittedEither(Db db) throws Exception {
        Depot depot = Depot.open(db);
        try (Connection connection = replacing(db.url(), Set.of("commit", "rollback"), () -> {
            throw new SQLException("out of order");
        })) {
            assertThatThrownBy(() -> Depot.run(connection, LOAD)).hasMessage("out of order");
            assertThat(connection.isClosed()).isTrue();
        }
        expectUntouchedAndLoadable(depot, db.connection());
    }

    /** Stops what would run for long, once by cancelling and once by a timeout. */
    private static void stop(PreparedStatement statement, PreparedStatement timed) throws Exception {
        Future<SQLException> cancelled = Depot.inBackground(statement::execute);
        Await.until("the cancel", () -> {
            Thread.sleep(200);
            try {
                statement.cancel();
            } catch (SQLException closed) {
                // DuckDB closes a statement that failed.
            }
            return cancelled.isDone();
        });
        timed.setQueryTimeout(1);
        for (Throwable error : Arrays.asList(
                cancelled.get(), Depot.inBackground(timed::execute).get())) {
            assertThat(error).hasMessageFindingMatch("(?i)cancel|time.*out|interrupt");
        }
    }

    @EngineTest
    void aQueryAndALoadAreCancelledAndTimeOut(Db db) throws Exception {
        db.notOnBabelfish("does not cancel a statement that waits for a lock");
        Depot depot = Depot.open(db);
        if (!db.has(Capability.LOCK_WAITS)) { // so the source is made slow instead
            depot.run(
                    "ALTER TABLE src.t RENAME TO fast; CREATE VIEW src.t AS SELECT * FROM src.fast WHERE id < (SELECT SUM(hash(range)) FROM range(1000000000000))");
        }
        PreparedStatement query = db.connection().prepareStatement(QUERY);
        PreparedStatement again = db.connection().prepareStatement(QUERY);
        Connection holder = db.connect(db.url());
        holder.setAutoCommit(false);
        if (db.has(Capability.LOCK_WAITS)) {
            Depot.run(holder, "TRUNCATE TABLE src.t");
        }
        stop(query, again);
        if (db.has(Capability.LOCK_WAITS)) {
            holder.rollback();
            Depot.run(holder, db.is(Engine.SQLSERVER) ? LOAD : "LOCK TABLE psa.t IN SHARE MODE");
        }
        stop(db.connection().prepareStatement(LOAD), db.connection().prepareStatement(LOAD));
        holder.close();
        if (!db.has(Capability.LOCK_WAITS)) {
            depot.run("DROP VIEW src.t; ALTER TABLE src.fast RENAME TO t");
        }
        assertThat(db.connection().getAutoCommit()).isTrue();
        expectUntouchedAndLoadable(depot, db.connection());
    }

    @EngineTest
    void theCallerRollsBack(Db db) throws Exception {
        Depot depot = Depot.open(db);
        db.connection().setAutoCommit(false);
        db.call("LOAD(t)", "2|0|0");
        db.call("ARCHIVE_DELETED(t)", "0|0|1");
        db.connection().rollback();
        db.connection().setAutoCommit(true);
        expectUntouchedAndLoadable(depot, db.connection());
    }

    @EngineTest(Engine.POSTGRESQL)
    void neitherAnEditNorAnotherStatementsCancelReachesARunningLoad(Db db) throws Exception {
        Depot depot = Depot.open(db);
        Connection holder = db.connect(db.realUrl());
        db.run(holder, "BEGIN", "LOCK TABLE psa.t IN SHARE MODE");
        Statement idle = db.connection().createStatement();
        Future<SQLException> load = Depot.inBackground(() -> db.run(LOAD));
        depot.awaitBlockedSession();
        Files.writeString(db.folder.resolve("dlproxy.yaml"), Depot.CATALOG.replace("psa.t", "psa.gone"));
        idle.cancel();
        holder.close();
        assertThat((Throwable) load.get()).isNull();
        assertThat(depot.state()).isEqualTo(Depot.LOADED);
        db.refuses(LOAD, "psa.gone");
    }

    @EngineTest(Engine.DUCKDB)
    void aLoadWaitsForTheRestOfACatalogThatIsBeingSaved(Db db) throws Exception {
        Depot depot = Depot.open(db);
        db.expect("SELECT * FROM PSA_CURRENT(t)");
        Path file =
                Files.writeString(db.folder.resolve("dlproxy.yaml"), Depot.CATALOG.replace("      keep: [4]\n", ""));
        AtomicReference<Thread> loader = new AtomicReference<>();
        Future<SQLException> load = Depot.inBackground(() -> {
            loader.set(Thread.currentThread());
            db.run("CALL dlproxy.ARCHIVE_DELETED(t)");
        });
        Await.until(
                "the load to wait",
                () -> load.isDone() || (loader.get() != null && loader.get().getState() == Thread.State.TIMED_WAITING));
        Files.writeString(file, "      keep: [4]\n", StandardOpenOption.APPEND);
        assertThat((Throwable) load.get()).isNull();
        assertThat(depot.state()).isEqualTo(Depot.ARCHIVED);
    }

    @Test
    void aCatalogThatEndsAnywhereIsReadOrRefused(@TempDir Path folder) throws Exception {
        int refused = 0;
        for (int length = 0; length <= Depot.CATALOG.length(); length++) {
            Path file = Files.writeString(folder.resolve("dlproxy.yaml"), Depot.CATALOG.substring(0, length));
            try {
                assertThat(CatalogFile.read(file.toString()).objects().get("t").name())
                        .isEqualTo("t");
            } catch (DlproxyException refusal) {
                assertThat(refusal).hasMessageContaining("dlproxy.yaml");
                refused++;
            }
        }
        assertThat(refused).isBetween(1, Depot.CATALOG.length());
    }
}
