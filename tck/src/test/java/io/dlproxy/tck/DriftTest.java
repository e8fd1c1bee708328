package io.dlproxy.tck;

import static io.dlproxy.tck.CommandLineTest.dlproxy;
import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.CommandLineTest.Outcome;
import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Guest;
import io.dlproxy.tck.harness.Rows;
import java.sql.SQLException;
import java.util.List;

/** Sources that gain, widen, drop and rename columns, and the ALTERs by which {@code ddl} follows them. */
class DriftTest {
    static final String LANDED = "t: {source: src.t, landing: lda.t, psa: psa.t%s}";

    static Outcome ddl(Db db) throws Exception {
        db.disconnect();
        return dlproxy("ddl", "--apply", "--url", db.url());
    }

    /** One step is enough, and leaves nothing for a second. */
    static String follow(Db db) throws Exception {
        Outcome outcome = ddl(db);
        assertThat(outcome.exitCode()).as(outcome.err()).isZero();
        assertThat(ddl(db).out()).isEmpty();
        return outcome.out();
    }

    /** Replaces the source, as engines differ in which columns they alter. */
    static void source(Db db, String columns, List<?>... rows) throws SQLException {
        db.run("DROP TABLE IF EXISTS src.t", "CREATE TABLE src.t (" + columns + ")");
        db.insert("src.t", rows);
    }

    private static void loaded(Db db, String columns, List<?>... rows) throws Exception {
        source(db, columns, rows);
        db.objects(LANDED.formatted(""));
        follow(db);
        db.call("LOAD(t)", rows.length + "|0|0");
    }

    private static String check(Db db) throws Exception {
        db.disconnect();
        Outcome outcome = dlproxy("check", "--url", db.url());
        return outcome.out() + outcome.err();
    }

    @EngineTest
    void aNewColumnChangesOnlyRowsWithAValue(Db db) throws Exception {
        loaded(db, "id int PRIMARY KEY, v #text", row(1, "a"), row(2, "b"));
        source(db, "id int PRIMARY KEY, n int, v #text", row(1, null, "a"), row(2, 5, "b"));
        db.refuses("CALL dlproxy.LOAD(t)", "lacks: n", "ddl --apply");
        follow(db);
        db.call("LOAD(t)", "0|1|0");
        db.expect("SELECT id, v, n FROM psa.t", "1|a|NULL", "2|b|NULL", "2|b|5");
        assertThat(check(db)).doesNotContain("checksums");
        db.run("DELETE FROM lda.t", "UPDATE psa.t SET v = 'by another loader'");
        db.refuses("CALL dlproxy.LOAD(t)", "not those of the recipe exact");
        assertThat(check(db)).contains("3 of 3 sampled checksums");
    }

    @EngineTest
    void widerTypesAreNoChangeAndKeepTheChecksumsOurs(Db db) throws Exception {
        loaded(
                db,
                "id int PRIMARY KEY, v varchar(3), p decimal(5,1), q int, d date, f real",
                row(1, "a", 1.5, 2, "2024-01-01", 0.5));
        String wider = "id int PRIMARY KEY, v varchar(9), p decimal(6,3), q decimal(12,2), d #ts, f double precision";
        source(
                db,
                wider,
                row(1, "a", 1.5, 2, "2024-01-01", 0.5),
                row(2, "too long", 1.125, 2.25, "2024-01-01T10:00:00", 0.1));
        db.refuses("CALL dlproxy.LOAD(t)", "does not fit", "ddl --apply");
        follow(db);
        db.call("LOAD(t)", "1|0|0");
        // p now has fewer digits before the point and more behind it than it ever had.
        source(
                db,
                wider.replace("(6,3)", "(6,4)") + ", n int",
                row(1, "a", 1.5, 2, "2024-01-01", 0.5, null),
                row(2, "b", 1.0625, 1, null, 1, 7));
        assertThat(follow(db)).containsPattern("(?i)(decimal|numeric)\\(8,4\\)");
        db.call("LOAD(t)", "0|1|0");
        assertThat(check(db)).doesNotContain("checksums");
        db.run("DELETE FROM lda.t", "UPDATE psa.t SET q = 77");
        db.refuses("CALL dlproxy.LOAD(t)", "not those of the recipe exact");
    }

    @EngineTest
    void aColumnThatIsAddedOrWidenedByHandKeepsTheChecksumsOurs(Db db) throws Exception {
        loaded(db, "id int PRIMARY KEY, p decimal(5,1)", row(1, 1.5));
        source(db, "id int PRIMARY KEY, p decimal(9,3), n int", row(1, 1.5, 0));
        for (String table : List.of("psa.t", "lda.t")) {
            db.run(
                    "ALTER TABLE " + table + " ALTER COLUMN p " + (db.is(Engine.SQLSERVER) ? "" : "TYPE ")
                            + "decimal(9,3)",
                    "ALTER TABLE " + table + " ADD n int",
                    "UPDATE " + table + " SET n = 0");
        }
        db.call("LOAD(t)", "0|0|0");
    }

    @EngineTest
    void checksumsStayOursWhenColumnsAreIgnoredInTurnAndOthersWidened(Db db) throws Exception {
        loaded(db, "id int PRIMARY KEY, a int, b int, p decimal(5,1)", row(1, 1, 1, 1.5));
        db.objects(LANDED.formatted(", ignore: [a]"));
        db.run("UPDATE src.t SET b = 2");
        db.call("LOAD(t)", "0|1|0");
        db.objects(LANDED.formatted(", ignore: [a, b], evolve: true"));
        source(db, "id int PRIMARY KEY, p decimal(9,3)", row(1, 1.5));
        db.call("LOAD(t)", "0|0|0");
        db.run("DELETE FROM psa.t WHERE a = 1"); // so that the other row is tested
        db.call("LOAD(t)", "0|0|0");
        db.run("UPDATE psa.t SET b = 77");
        db.refuses("CALL dlproxy.LOAD(t)", "not those of the recipe exact");
    }

    @EngineTest
    void aDroppedColumnIsNoChangeAndNullFromThenOn(Db db) throws Exception {
        db.notOnBabelfish("cannot allow NULL in a column that is NOT NULL");
        db.psa("t", "id", "id int NOT NULL, gone #text NOT NULL, v #text, checksum #hash");
        source(db, "id int, gone #text, v #text", row(1, "x", "a"), row(2, "y", "b"), row(3, "z", "c"));
        db.objects(LANDED.formatted(""));
        follow(db);
        db.call("LOAD(t)", "3|0|0");
        source(db, "id int, v #text", row(1, "a"), row(2, "B"));
        db.expect("SELECT id, gone, v, change_data_indicator FROM LDA_DELTA(t)", "2|NULL|B|C", "3|NULL|c|D");
        db.refuses("CALL dlproxy.LOAD(t)", "no longer has gone", "ddl --apply");
        assertThat(follow(db)).doesNotContain("DROP COLUMN");
        db.call("LOAD(t)", "0|1|1");
        db.call("LOAD(t)", "0|0|0");
        db.expect("SELECT id, gone, v FROM psa.t", "1|x|a", "2|y|b", "3|z|c", "2|NULL|B", "3|NULL|c");

        // A load has seen it dropped, so a new column is not its new name.
        source(db, "id int, v #text, n int", row(1, "a", 1), row(2, "B", null));
        follow(db);
        db.call("LOAD(t)", "0|1|0");
    }

    @EngineTest
    void aFeedIsFollowedToo(Db db) throws Exception {
        source(
                db,
                "id int, gone int, v varchar(1), changed #ts, PRIMARY KEY (id, changed)",
                row(1, 7, "a", "2024-01-01"));
        db.objects("t: {changes: {table: src.t, timestamp: changed}, landing: lda.t, psa: psa.t}");
        follow(db);
        db.call("LOAD(t)", "1|0|0");
        source(
                db,
                "id int, v varchar(5), changed #ts",
                row(1, "a", "2024-01-01"),
                row(1, "a", "2024-01-02"),
                row(2, "wide", "2024-01-02"));
        follow(db);
        db.expect("SELECT id, gone FROM LDA_CONDENSED(t)", "2|NULL");
        db.call("LOAD(t)", "1|0|0");
        db.run("ALTER TABLE src.t ADD n int");
        db.insert("src.t", row(1, "a", "2024-01-03", 5), row(2, "wide", "2024-01-03", null));
        follow(db);
        db.call("LOAD(t)", "0|1|0");
        db.expect("SELECT id, gone, v, n FROM PSA_CURRENT(t)", "1|NULL|a|5", "2|NULL|wide|NULL");
    }

    @EngineTest
    void aPsaWithoutASourceFollowsItsLandingTable(Db db) throws Exception {
        db.psa("t", "id", "id int NOT NULL, v varchar(1)");
        db.run("CREATE TABLE lda.t (id int, v varchar(5), n int, " + Db.TECHNICAL + ")");
        db.insert("lda.t", row(1, "wide", 5, "2024-01-01", "C"));
        db.objects("t: {landing: lda.t, psa: psa.t}");
        follow(db);
        db.call("LOAD(t)", "1|0|0");
        db.expect("SELECT v, n FROM psa.t", "wide|5");
    }

    @EngineTest
    void aRenameIsNeverTakenForTwoChanges(Db db) throws Exception {
        loaded(db, "id int PRIMARY KEY, v #text", row(1, "a"));
        source(db, "id int PRIMARY KEY, w #text", row(1, "a"));
        db.refuses("CALL dlproxy.LOAD(t)", "`columns: {v: w}`", "`ignore: [v]`");
        Outcome refused = ddl(db);
        assertThat(refused.exitCode()).isEqualTo(1);
        assertThat(refused.err()).contains("`columns: {v: w}`");
        assertThat(refused.out()).isEmpty();
        db.objects(LANDED.formatted(", columns: {v: w}"));
        db.call("LOAD(t)", "0|0|0");
        db.objects(LANDED.formatted(", ignore: [v]"));
        follow(db);
        db.call("LOAD(t)", "0|1|0");
        db.expect("SELECT v, w FROM psa.t", "a|NULL", "NULL|a");
    }

    @EngineTest
    void nothingIsNarrowedOrMovedToAnotherFamily(Db db) throws Exception {
        loaded(db, "id int PRIMARY KEY, v varchar(9), n bigint, m int", row(1, "a", 1, 1));
        source(db, "id int PRIMARY KEY, v varchar(2), n smallint, m varchar(9)", row(1, "a", 1, "1"));
        assertThat(follow(db)).isEmpty();
        db.call("LOAD(t)", "0|0|0");
        db.run("UPDATE src.t SET m = 'one'");
        db.refuses("CALL dlproxy.LOAD(t)", "one", "does not fit m");
    }

    @EngineTest
    void aChangedKeyIsRefused(Db db) throws Exception {
        loaded(db, "id int PRIMARY KEY, v int", row(1, 1));
        source(db, "code int PRIMARY KEY, v int", row(1, 1));
        db.refuses("CALL dlproxy.LOAD(t)", "has the column id", "`columns:`", "name a new table in `psa:`");
        assertThat(ddl(db).err()).contains("name a new table in `psa:`");
        db.objects(LANDED.formatted(", key: [code]"));
        assertThat(ddl(db).err()).contains("name a new table in `psa:`");
        db.expect("SELECT id, v FROM psa.t", "1|1");
    }

    @EngineTest
    void keysIndexesAndDefaultsSurviveAWiderType(Db db) throws Exception {
        db.notOnBabelfish("lists defaults under names by which it cannot drop them");
        db.psa("t", "id", "id int NOT NULL, n smallint DEFAULT 7, v int NOT NULL");
        db.run("CREATE UNIQUE INDEX by_n ON psa.t (n, v)");
        source(db, "id int, n smallint, v int", row(1, 1, 1));
        db.objects("t: {source: src.t, psa: psa.t}");
        db.call("LOAD(t)", "1|0|0");
        source(db, "id bigint, n int", row(1, 1), row(5_000_000_000L, 100_000));
        follow(db);
        db.call("LOAD(t)", "1|0|0");
        String insert =
                "INSERT INTO psa.t (id, v, inscription_timestamp, change_data_indicator) VALUES (%d, %d, '2020-01-01', 'C')";
        db.run(insert.formatted(9, 9));
        db.expect("SELECT id, n, v FROM psa.t", "1|1|1", "5000000000|100000|NULL", "9|7|9");
        db.refuses(insert.formatted(9, 10), "uplicate key");
        db.refuses(insert.formatted(10, 9), "uplicate key");
    }

    @EngineTest
    void viewsSurviveAndExportsNameTheMend(Db db) throws Exception {
        db.notOnBabelfish("widens no column under a view");
        loaded(db, "id int PRIMARY KEY, n smallint", row(1, 1));
        db.run(
                "CREATE VIEW dw.inner_view AS SELECT id, n FROM psa.t",
                "CREATE VIEW dw.outer_view AS SELECT n FROM dw.inner_view");
        db.disconnect();
        assertThat(dlproxy("export", "--apply", "--url", db.url()).exitCode()).isZero();
        db.run(
                db.is(Engine.SQLSERVER) ? "EXEC sp_rename 'src.t', 'was', 'OBJECT'" : "ALTER TABLE src.t RENAME TO was",
                "CREATE TABLE src.t (id int PRIMARY KEY, n int)",
                "INSERT INTO src.t VALUES (1, 100000)");
        if (db.has(Capability.STORED_PROCEDURES)) {
            db.refuses(db.engine.callExported("load_t", ""), "ddl --apply", "export --apply");
        }
        follow(db);
        db.call("LOAD(t)", "0|1|0");
        db.expect("SELECT n FROM dw.outer_view", "1", "100000");
        db.refuses("SELECT n FROM dlproxy.psa_current_t", "export again");
        db.disconnect();
        assertThat(dlproxy("export", "--apply", "--url", db.url()).exitCode()).isZero();
        db.expect("SELECT n FROM dlproxy.psa_current_t", "100000");
    }

    @EngineTest(needs = Capability.LOGINS)
    void aViewKeepsItsGrants(Db db) throws Exception {
        db.notOnBabelfish("widens no column under a view");
        loaded(db, "id int PRIMARY KEY, n smallint", row(1, 1));
        db.run("CREATE VIEW dw.granted AS SELECT n FROM psa.t");
        try (Guest guest = new Guest(db)) {
            db.run("GRANT SELECT ON dw.granted TO " + guest.name);
            source(db, "id int PRIMARY KEY, n int", row(1, 1));
            follow(db);
            assertThat(Rows.of(guest.connect(), "SELECT n FROM dw.granted")).containsExactly("1");
        }
    }

    @EngineTest
    void anArchiveFollowsItsTable(Db db) throws Exception {
        db.notOnBabelfish("cannot allow NULL in a column that is NOT NULL");
        source(db, "id int PRIMARY KEY", row(1), row(2));
        db.run(
                "CREATE TABLE dw.t (id int, v varchar(9), n int)",
                "CREATE TABLE dw.old (id int, v varchar(1), gone int NOT NULL)");
        db.insert("dw.t", row(1, "a", 1), row(2, "b", 2), row(3, "long", 3));
        db.objects("t: {source: src.t, warehouse: {table: dw.t, archive: dw.old}}");
        db.refuses("CALL dlproxy.ARCHIVE_DELETED(t)", "lacks the column n", "ddl --apply");
        follow(db);
        db.call("ARCHIVE_DELETED(t)", "0|0|1");
        db.expect("SELECT id, v, gone, n FROM dw.old", "3|long|NULL|3");
    }

    @EngineTest
    void theKeyIsTheSourcesPrimaryKeyIfItHasOne(Db db) throws Exception {
        source(db, "nr int, part int, v int", row(1, 1, 1));
        db.objects(LANDED.formatted(", columns: {id: nr}"));
        assertThat(ddl(db).err()).contains("`key: [id]`");
        source(db, "nr int, part int, v int, PRIMARY KEY (part, nr)", row(1, 1, 1), row(1, 2, 1));
        follow(db);
        db.call("LOAD(t)", "2|0|0");
        db.run("UPDATE src.t SET v = 2 WHERE part = 2");
        db.call("LOAD(t)", "0|1|0");
        db.expect("SELECT id, part, v FROM PSA_CURRENT(t)", "1|1|1", "1|2|2");
    }

    @EngineTest
    void initAndCheckPassOverOurOwnTables(Db db) throws Exception {
        loaded(db, "id int PRIMARY KEY, v int", row(1, 1));
        db.run("CREATE TABLE dlproxy.psa_t (id int NOT NULL, " + Db.TECHNICAL
                + ", PRIMARY KEY (id, inscription_timestamp))");
        assertThat(check(db)).doesNotContain("dlproxy.psa_t", "load_log");
        assertThat(dlproxy("init", "--catalog", "-", "--url", db.realUrl()).out())
                .contains("psa.t")
                .doesNotContain("dlproxy.");
        assertThat(dlproxy("check", "--url", db.realUrl()).out()).doesNotContain("psa_t");
    }
}
