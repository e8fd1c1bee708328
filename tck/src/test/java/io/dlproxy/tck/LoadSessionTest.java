package io.dlproxy.tck;

import static io.dlproxy.tck.CommandLineTest.dlproxy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Stepping;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A load is quiet, and leaves its session as it found it. */
class LoadSessionTest {
    private static void open(Db db) throws Exception {
        db.run("CREATE TABLE src.o (id int, v int)", "INSERT INTO src.o VALUES (1, NULL)");
        db.objects("o: {key: [id], source: src.o, landing: lda.o, psa: psa.o}");
        db.disconnect();
        assertThat(dlproxy("ddl", "--apply", "--url", db.url()).exitCode()).isZero();
    }

    /** ODBC clients take a procedure's notice or warning for its result. */
    @EngineTest(needs = Capability.STORED_PROCEDURES)
    void anExportedLoadSendsNoNotice(Db db) throws Exception {
        open(db);
        assertThat(dlproxy("export", "--apply", "--url", db.url()).err()).isEmpty();
        try (Statement statement = db.connect(db.realUrl()).createStatement()) {
            for (int run = 0; run < 2; run++) {
                assertThat(statement.execute(db.engine.callExported("load_o", "")))
                        .isTrue();
                assertThat((Throwable) statement.getWarnings()).isNull();
            }
        }
    }

    @EngineTest(Engine.POSTGRESQL)
    void norDoesAnyStepOfTheDrivers(Db db) throws Exception {
        open(db);
        List<String> steps = new ArrayList<>();
        try (Statement statement =
                Stepping.wrap(db, db.connect(db.realUrl()), steps::add).createStatement()) {
            statement.executeUpdate("CALL dlproxy.LOAD(o)");
        }
        assertThat(steps).anyMatch(sql -> sql.startsWith("DROP TABLE IF EXISTS"));
        Connection raw = db.connect(db.realUrl());
        raw.setAutoCommit(false);
        try (Statement statement = raw.createStatement()) {
            for (String sql : steps) {
                statement.execute(sql);
                assertThat((Throwable) statement.getWarnings()).as(sql).isNull();
            }
        }
    }

    @EngineTest
    void theCallersSettingsOutliveALoadAndARefusal(Db db) throws Exception {
        open(db);
        String settings = switch (db.engine) {
            case SQLSERVER -> "SELECT @@DATEFIRST";
            case POSTGRESQL ->
                "SELECT current_setting('TimeZone'), current_setting('row_security'), current_setting('client_min_messages')";
            case DUCKDB -> "SELECT current_setting('TimeZone')";
        };
        db.run(db.is(Engine.SQLSERVER) ? "SET DATEFIRST 3" : "SET TimeZone = 'Asia/Tokyo'");
        List<String> before = db.rows(settings);
        for (boolean autoCommit : List.of(false, true)) {
            db.connection().setAutoCommit(autoCommit);
            db.call("LOAD(o)");
            assertThat(db.rows(settings)).isEqualTo(before);
            db.refuses("CALL dlproxy.LOAD(o, at => '2001-01-01')", "ahead of at");
            assertThat(db.rows(settings)).isEqualTo(before);
        }
    }

    @EngineTest(Engine.POSTGRESQL)
    void aNotNullThatIsNotValidIsNotTrusted(Db db) throws Exception {
        assumeTrue(
                db.connection().getMetaData().getDatabaseMajorVersion() >= 18,
                "NOT NULL can be NOT VALID only from PostgreSQL 18 on");
        open(db);
        db.run("ALTER TABLE src.o ADD CONSTRAINT later NOT NULL v NOT VALID");
        db.call("LOAD(o)", "1|0|0");
        db.run("UPDATE src.o SET v = 1");
        db.call("LOAD(o)", "0|1|0");
        db.run(
                "ALTER TABLE src.o DROP CONSTRAINT later",
                "INSERT INTO src.o VALUES (NULL, 2)",
                "ALTER TABLE src.o ADD CONSTRAINT later NOT NULL id NOT VALID");
        db.refuses("CALL dlproxy.LOAD(o)", "(id=NULL)");
    }
}
