package io.dlproxy.tck;

import static io.dlproxy.tck.CommandLineTest.dlproxy;
import static io.dlproxy.tck.StalePlansTest.gainColumn;
import static io.dlproxy.tck.StalePlansTest.loseKey;
import static io.dlproxy.tck.StalePlansTest.openLoaded;
import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Guest;
import io.dlproxy.tck.harness.Rows;
import java.sql.SQLException;
import java.util.List;

/** An export whose tables have changed gives the right rows, or says to export again. */
class StaleExportsTest {
    private static final String AGAIN = "export again";

    private static String export(Db db) throws Exception {
        db.disconnect();
        CommandLineTest.Outcome outcome = dlproxy("export", "--apply", "--url", db.url());
        assertThat(outcome.err()).isEmpty();
        return outcome.out();
    }

    private static void deltaAndLoadAreRefused(Db db, String table) throws SQLException {
        for (String query : List.of(
                "SELECT * FROM dlproxy.lda_delta_o",
                "SELECT COUNT(*) FROM dlproxy.lda_delta_o",
                "SELECT v FROM dlproxy.lda_delta_o WHERE id = 1 AND change_data_indicator = 'C'")) {
            db.refuses(query, table + " has changed", AGAIN);
        }
        if (db.has(Capability.STORED_PROCEDURES)) {
            db.refuses(db.engine.callExported("load_o", ""), table + " has changed", AGAIN);
        }
        db.expect("SELECT COUNT(*) FROM psa.o", "1");
    }

    @EngineTest
    void aNewColumnStopsWhatComparesAndNothingElse(Db db) throws Exception {
        openLoaded(db);
        export(db);
        db.run("CREATE UNIQUE INDEX faster ON src.o (v)");
        db.expect("SELECT id FROM dlproxy.lda_delta_o WHERE id = 1");
        gainColumn(db, db.connection());
        deltaAndLoadAreRefused(db, ".o");
        db.expect("SELECT id, v FROM dlproxy.psa_current_o", "1|1");
        db.notOnBabelfish("cannot alter a view or a function");
        export(db);
        db.expect("SELECT id, note FROM dlproxy.lda_delta_o", "1|5");
    }

    @EngineTest
    void aLostKeyIsNoticed(Db db) throws Exception {
        openLoaded(db);
        export(db);
        loseKey(db, db.connection());
        deltaAndLoadAreRefused(db, "src.o");
    }

    /** PostgreSQL lets no type change under a view, so there a new table takes the old one's name. */
    @EngineTest
    void aChangedTypeIsNoticed(Db db) throws Exception {
        openLoaded(db);
        export(db);
        db.run(
                db.is(Engine.SQLSERVER) ? "EXEC sp_rename 'src.o', 'was', 'OBJECT'" : "ALTER TABLE src.o RENAME TO was",
                "CREATE TABLE src.o (id int PRIMARY KEY, v decimal(9, 2))",
                "INSERT INTO src.o VALUES (1, 1.25)");
        deltaAndLoadAreRefused(db, "src.o");
    }

    @EngineTest
    void aFeedsNewColumnStopsItsViewAndFunction(Db db) throws Exception {
        db.psa("f", "id", "id int NOT NULL, source_timestamp #ts NOT NULL");
        db.run("CREATE TABLE src.f (id int, changed #ts)");
        db.objects("f: {psa: psa.f, changes: {table: src.f, timestamp: changed}}");
        export(db);
        db.run("ALTER TABLE src.f ADD note int");
        db.refuses("SELECT id FROM dlproxy.lda_condensed_f", "src.f has changed", AGAIN);
        assertThatThrownBy(() -> Rows.of(db.connect(db.realUrl()), "SELECT id FROM dlproxy.lda_condensed_f_per('day')"))
                .hasMessageContainingAll("src.f has changed", AGAIN);
    }

    @EngineTest
    void aGuardKeepsTheColumnsCollation(Db db) throws Exception {
        db.run("CREATE TABLE src.o (id int, v #loose)", "INSERT INTO src.o VALUES (1, 'ADA')");
        db.psa("o", "id", "id int NOT NULL, v #loose");
        db.objects("o: {key: [id], source: src.o, psa: psa.o}");
        export(db);
        db.expect("SELECT id FROM dlproxy.lda_delta_o WHERE v = 'ada'", "1");
    }

    @EngineTest(Engine.POSTGRESQL)
    void aViewShowsOnlyTheRowsThatRowSecurityLeavesItsReader(Db db) throws Exception {
        openLoaded(db);
        db.insert("psa.o", row(2, 2, "2024-01-01", "C"));
        export(db);
        String reader = "dlproxy_reader_" + System.nanoTime();
        String read = "SELECT id FROM dlproxy.psa_current_o";
        db.run(
                "CREATE ROLE " + reader,
                "GRANT USAGE ON SCHEMA dlproxy TO " + reader,
                "GRANT SELECT ON ALL TABLES IN SCHEMA dlproxy TO " + reader,
                "SET ROLE " + reader);
        try {
            db.expect(read, "1", "2");
            db.run(
                    "RESET ROLE",
                    "ALTER TABLE psa.o ENABLE ROW LEVEL SECURITY",
                    "CREATE POLICY own ON psa.o USING (id = 1)",
                    "GRANT SELECT ON psa.o TO " + reader,
                    "SET ROLE " + reader);
            db.refuses(read, "psa.o has changed", AGAIN);
            export(db);
            db.run("SET ROLE " + reader);
            db.expect(read, "1");
        } finally {
            db.run("RESET ROLE", "DROP OWNED BY " + reader, "DROP ROLE " + reader);
        }
    }

    @EngineTest(Engine.SQLSERVER)
    void thePrintedScriptSetsWhatSqlcmdLeavesOff(Db db) throws Exception {
        openLoaded(db);
        assertThat(dlproxy("export", "--url", db.url()).out())
                .startsWith("SET QUOTED_IDENTIFIER ON;\nSET ANSI_NULLS ON;\nGO");
    }

    @EngineTest(needs = Capability.COMMENT_ON)
    void anExportWithoutAGuardIsKnownByItsMarkAndReplaced(Db db) throws Exception {
        openLoaded(db);
        db.run(
                "CREATE SCHEMA dlproxy",
                "CREATE VIEW dlproxy.psa_current_o AS SELECT * FROM psa.o",
                "COMMENT ON VIEW dlproxy.psa_current_o IS 'dlproxy export 0123456789abcdef01234567'");
        assertThat(export(db)).containsPattern("psa_current_o +updated");
    }

    @EngineTest(Engine.POSTGRESQL)
    void aProcedureWithOtherParametersLeavesNoOverload(Db db) throws Exception {
        openLoaded(db);
        db.run(
                "CREATE SCHEMA dlproxy",
                "CREATE PROCEDURE dlproxy.load_o(force boolean, at timestamp, audit_trail_id bigint, INOUT object text,"
                        + " INOUT new_rows bigint, INOUT changed_rows bigint, INOUT deleted_rows bigint) LANGUAGE plpgsql AS 'BEGIN END'",
                "COMMENT ON PROCEDURE dlproxy.load_o IS 'dlproxy export 0123456789abcdef01234567'");
        assertThat(export(db)).containsPattern("load_o +updated");
        db.expect("SELECT COUNT(*) FROM pg_proc WHERE proname = 'load_o'", "1");
    }

    @EngineTest(Engine.SQLSERVER)
    void aReaderWhoCannotSeeTheTablesGetsNoUncheckedDelta(Db db) throws Exception {
        openLoaded(db);
        export(db);
        try (Guest guest = new Guest(db)) {
            if (!db.isBabelfish()) {
                db.run("REVOKE VIEW DEFINITION FROM " + guest.name);
            }
            db.run("GRANT SELECT ON dlproxy.lda_delta_o TO " + guest.name);
            assertThatThrownBy(() -> Rows.of(guest.connect(), "SELECT id FROM dlproxy.lda_delta_o"))
                    .hasMessageContaining("VIEW DEFINITION");
            db.run("REVOKE SELECT ON dlproxy.lda_delta_o FROM " + guest.name);
        }
    }

    @EngineTest(needs = Capability.STORED_PROCEDURES)
    void anExportedLoadGivesOurOwnMessageForBadData(Db db) throws Exception {
        db.notOnBabelfish("gives a failed conversion another number and other words than error 245");
        openLoaded(db);
        loseKey(db, db.connection());
        export(db);
        db.refuses(db.engine.callExported("load_o", ""), "id=1").message().matches("(?s)(ERROR: )?dlproxy: .*");
    }
}
