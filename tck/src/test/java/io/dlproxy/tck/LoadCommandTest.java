package io.dlproxy.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.CommandLineTest.Outcome;
import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;
import java.sql.SQLException;
import java.util.stream.Stream;

/** The exit code of {@code dlproxy load} tells whether everything was loaded. */
class LoadCommandTest {
    private static Outcome load(Db db, String... options) throws SQLException {
        db.disconnect();
        return CommandLineTest.dlproxy(Stream.concat(Stream.of("load", "--url", db.url()), Stream.of(options))
                .toArray(String[]::new));
    }

    @EngineTest
    void aPsaThatNothingLoadsFailsTheRunButStopsNoOtherProcedure(Db db) throws Exception {
        String remote = "jdbc:duckdb:" + db.folder.resolve("remote.db");
        db.run(db.connect(remote), "CREATE TABLE o (id int)", "INSERT INTO o VALUES (1), (2)");
        db.run("CREATE TABLE dw.o (id int, gone int)", "INSERT INTO dw.o VALUES (1, 0), (2, 0), (3, 0)");
        db.psa("o", "id", "id int NOT NULL");
        db.catalog("""
            connections:
              far: {url: '%s'}
            objects:
              o: {key: [id], source: {connection: far, table: o}, psa: psa.o, warehouse: {table: dw.o, deletedFlag: gone}}
            """.formatted(remote));
        Outcome outcome = load(db);
        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.out()).containsPattern("o +LOAD +failed");
        assertThat(outcome.err()).contains("o: its source is on another server");
        db.expect("SELECT id FROM dw.o WHERE gone = 1", "3");
    }

    @EngineTest(needs = Capability.DEFERRED_CONSTRAINTS)
    void aDryRunFailsOnADeferredConstraint(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.o (id int)",
                "CREATE TABLE dw.o (id int PRIMARY KEY)",
                "CREATE TABLE dw.archive (id int)",
                "CREATE TABLE dw.orders (o int REFERENCES dw.o DEFERRABLE INITIALLY DEFERRED)",
                "INSERT INTO src.o VALUES (1), (2)",
                "INSERT INTO dw.o VALUES (1), (2), (3)",
                "INSERT INTO dw.orders VALUES (3)");
        db.objects("o: {key: [id], source: src.o, warehouse: {table: dw.o, archive: dw.archive}}");
        Outcome outcome = load(db, "--dry-run");
        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.out()).doesNotContain("rolled back");
        assertThat(outcome.err()).contains("orders_o_fkey");
    }
}
