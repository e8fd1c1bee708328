package io.dlproxy.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.rewriter.procedure.Procedure;
import io.dlproxy.runtime.LoadOptions;
import io.dlproxy.runtime.LoadResult;
import io.dlproxy.runtime.Loader;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Stepping;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/** The Java API for loads. */
class LoaderTest {
    private static Loader open(Db db) throws Exception {
        db.run("CREATE TABLE src.o (id int)", "INSERT INTO src.o VALUES (1), (2), (3)");
        db.psa("o", "id", "id int NOT NULL, audit_trail_id int");
        db.psa("p", "id", "id int NOT NULL");
        db.objects("o: {source: src.o, psa: psa.o}", "p: {source: src.o, psa: psa.p}");
        return Loader.of(db.connection());
    }

    private static void fails(
            ErrorCode code, String fragment, org.assertj.core.api.ThrowableAssert.ThrowingCallable call) {
        assertThatThrownBy(call)
                .hasMessageContaining(fragment)
                .isInstanceOfSatisfying(
                        SQLException.class,
                        error -> assertThat(error.getErrorCode()).isEqualTo(code.number()));
    }

    @EngineTest
    void aLoadGivesTypedCountsAlsoThroughAPool(Db db) throws Exception {
        Shop.open(db);
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(db.url());
        config.setMaximumPoolSize(1);
        try (HikariDataSource pool = new HikariDataSource(config);
                Connection connection = pool.getConnection()) {
            LoadResult result = Loader.of(connection).run(Procedure.LOAD, "CUSTOMER");
            assertThat(result).isEqualTo(new LoadResult(Procedure.LOAD, "customer", 1, 1, 1, result.elapsed()));
        }
        db.expect("SELECT id FROM LDA_DELTA(customer)");
    }

    @EngineTest
    void eachOptionReachesTheLoad(Db db) throws Exception {
        Loader loader = open(db);
        loader.run(
                Procedure.LOAD,
                "o",
                LoadOptions.DEFAULT.withAt(LocalDateTime.of(2024, 1, 1, 0, 0)).withAuditTrailId(7));
        db.run("DELETE FROM src.o WHERE id > 1");
        LoadOptions later = LoadOptions.DEFAULT
                .withAt(Instant.parse("2024-02-01T00:00:00Z"))
                .withAuditTrailId("8")
                .withTimeout(Duration.ofMinutes(5));
        fails(ErrorCode.MASS_DELETE, "2 of the 3", () -> loader.run(Procedure.LOAD, "o", later));
        assertThat(loader.run(Procedure.LOAD, "o", later.withForce()).deletedRows())
                .isEqualTo(2);
        db.expect(
                "SELECT id, audit_trail_id FROM psa.o WHERE inscription_timestamp = '2024-01-01'", "1|7", "2|7", "3|7");
        db.expect("SELECT id, audit_trail_id FROM psa.o WHERE inscription_timestamp = '2024-02-01'", "2|8", "3|8");
    }

    @EngineTest
    void aDryRunCountsAndLeavesNothing(Db db) throws Exception {
        Loader loader = open(db);
        LoadOptions dry = LoadOptions.DEFAULT.withDryRun();
        assertThat(loader.run(Procedure.LOAD, "o", dry).newRows()).isEqualTo(3);
        assertThat(db.connection().getAutoCommit()).isTrue();
        db.expect("SELECT id FROM psa.o");

        db.connection().setAutoCommit(false);
        db.run("INSERT INTO src.o VALUES (4)");
        fails(ErrorCode.INVALID_STATEMENT, "auto-commit", () -> loader.run(Procedure.LOAD, "o", dry));
        db.connection().commit();
        db.expect("SELECT COUNT(*) FROM src.o", "4");
    }

    @EngineTest
    void loadsCanShareATimestamp(Db db) throws Exception {
        Loader loader = open(db).withSharedTimestamp(List.of("O", "p"));
        loader.run(Procedure.LOAD, "o");
        loader.run(Procedure.LOAD, "P");
        db.expect("SELECT COUNT(*) FROM psa.o JOIN psa.p ON o.inscription_timestamp = p.inscription_timestamp", "9");
    }

    @EngineTest
    void cancelUndoesOnlyTheLoadThatIsRunning(Db db) throws Exception {
        open(db);
        AtomicReference<Loader> toCancel = new AtomicReference<>();
        Loader loader = Loader.of(Stepping.wrap(db, db.connect(db.realUrl()), sql -> {
            // The count comes after the insert.
            if (sql.contains("AS kinds") && toCancel.get() != null) {
                toCancel.getAndSet(null).cancel();
            }
        }));
        toCancel.set(loader);
        assertThatThrownBy(() -> loader.run(Procedure.LOAD, "o"))
                .isInstanceOf(SQLException.class)
                .hasMessageFindingMatch("(?i)cancel");
        db.expect("SELECT id FROM psa.o");
        assertThat(loader.run(Procedure.LOAD, "o").newRows()).isEqualTo(3);
    }

    @EngineTest(Engine.DUCKDB)
    void misuseIsRefused(Db db) throws Exception {
        Loader loader = open(db);
        fails(
                ErrorCode.INVALID_STATEMENT,
                "no option 'force'",
                () -> loader.run(Procedure.NORMALIZE, "o", LoadOptions.DEFAULT.withForce()));
        assertThatThrownBy(() -> loader.run(Procedure.LOAD, "q"))
                .isInstanceOf(SQLException.class)
                .hasMessageContaining("no object 'q'");
        fails(ErrorCode.INVALID_STATEMENT, "not dlproxy's", () -> Loader.of(db.connect(db.realUrl())));
    }
}
