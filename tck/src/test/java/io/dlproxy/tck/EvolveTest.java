package io.dlproxy.tck;

import static io.dlproxy.tck.CommandLineTest.dlproxy;
import static io.dlproxy.tck.DriftTest.source;
import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import io.dlproxy.tck.harness.Stepping;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Loads that create and alter their own tables. */
class EvolveTest {
    private static void loaded(Db db) throws Exception {
        source(db, "id int PRIMARY KEY, v varchar(1), p decimal(3,1)", row(1, "a", 1.5), row(2, "b", 2));
        db.catalog("conventions: {evolve: true}\nobjects:\n  t: {source: src.t, landing: staged.t, psa: history.t}");
        db.call("LOAD(t)", "2|0|0");
    }

    @EngineTest
    void aLoadCreatesAndAltersItsTablesAndLogsIt(Db db) throws Exception {
        loaded(db);
        Connection other = db.connect(db.url());
        try (PreparedStatement cached = other.prepareStatement("SELECT * FROM PSA_CURRENT(t) WHERE id = 1")) {
            assertThat(Rows.of(cached.executeQuery()))
                    .singleElement()
                    .asString()
                    .startsWith("1|a|1.5|");
            source(
                    db,
                    "id int PRIMARY KEY, v varchar(9), p decimal(5,3), n int",
                    row(1, "wide", 1.125, 7),
                    row(2, "b", 2, null));
            db.call("LOAD(t)", "0|1|0");
            assertThat(Rows.of(cached.executeQuery()))
                    .singleElement()
                    .asString()
                    .startsWith("1|wide|1.125|")
                    .endsWith("|7");
        }
        source(db, "id int PRIMARY KEY, p decimal(5,3), n int", row(1, 1.125, 7), row(2, 3, null));
        db.call("LOAD(t)", "0|1|0");
        db.run("ALTER TABLE src.t ADD m int");
        db.call("LOAD(t)", "0|0|0");
        db.expect("SELECT id, v, n, m FROM PSA_CURRENT(t)", "1|wide|7|NULL", "2|NULL|NULL|NULL");
        assertThat(db.rows("SELECT detail FROM dlproxy.load_log ORDER BY load_id"))
                .satisfiesExactly(
                        detail -> assertThat(detail).contains("created ", "history.t", "staged.t"),
                        detail -> assertThat(detail)
                                .contains("history.t: added n ", "widened p to ", "staged.t: added n "),
                        detail -> assertThat(detail).isEqualTo("not delivered: v"),
                        detail -> assertThat(detail).contains("added m ", "not delivered: v"));
        assertThat(DriftTest.ddl(db).out()).isEmpty();
    }

    @EngineTest
    void aKeyIsWidenedUnderItsIndex(Db db) throws Exception {
        db.notOnBabelfish("takes no NOT NULL in ALTER COLUMN");
        loaded(db);
        source(
                db,
                "id bigint PRIMARY KEY, v varchar(1), p decimal(4,2)",
                row(1, "a", 1.5),
                row(2, "b", 2),
                row(5_000_000_000L, "c", 0.25));
        db.call("LOAD(t)", "1|0|0");
        db.call("LOAD(t)", "0|0|0");
        db.expect("SELECT id, v FROM history.t", "1|a", "2|b", "5000000000|c");
    }

    @EngineTest
    void aLoadThatFailsOrIsTriedAltersNothing(Db db) throws Exception {
        loaded(db);
        List<String> columns = db.labels("history.t");
        source(
                db,
                "id int, v varchar(1), p decimal(9,4), n int",
                row(1, "a", 1, 1),
                row(1, "b", 1, 1),
                row(2, "b", 2, 1));
        db.refuses("CALL dlproxy.LOAD(t)", "different rows");
        db.run("DELETE FROM src.t WHERE id = 1 AND v = 'b'");
        db.disconnect();
        assertThat(dlproxy("load", "--dry-run", "--url", db.url()).err()).isEmpty();
        CommandLineTest.Outcome checked = dlproxy("check", "--url", db.url());
        assertThat(checked.exitCode()).isZero();
        assertThat(checked.out() + checked.err()).contains("added n ");
        db.connection().setAutoCommit(false);
        db.call("LOAD(t)", "0|2|0");
        db.connection().rollback();
        db.connection().setAutoCommit(true);
        assertThat(db.labels("history.t")).isEqualTo(columns);
        db.call("LOAD(t)", "0|2|0");
    }

    @EngineTest
    void aRenameAndAChangedKeyAreRefused(Db db) throws Exception {
        loaded(db);
        source(db, "id int PRIMARY KEY, w varchar(1), p decimal(3,1)", row(1, "a", 1.5));
        db.refuses("CALL dlproxy.LOAD(t)", "`columns: {v: w}`");
        db.refuses("CALL dlproxy.LOAD(t)", "`columns: {v: w}`");
        db.objects("t: {key: [p], source: src.t, psa: history.t, columns: {v: w}, evolve: true}");
        db.refuses("CALL dlproxy.LOAD(t)", "by the key [id]", "`psa:`");
    }

    @EngineTest
    void aRunCreatesTablesWithoutASchemaAndArchivesUnderOneTimestamp(Db db) throws Exception {
        source(db, "id int PRIMARY KEY", row(1), row(2));
        db.run("CREATE TABLE dw.t (id int)", "INSERT INTO dw.t VALUES (1), (2), (3)");
        db.catalog("""
                conventions: {evolve: true}
                objects:
                  a: {source: src.t, psa: plain, warehouse: {table: dw.t, archive: dw.old}}
                  b: {source: src.t, landing: LDA.B, psa: PSA.b}
                """);
        db.disconnect();
        assertThat(dlproxy("check", "--url", db.url()).exitCode()).isZero();
        assertThat(dlproxy("load", "--url", db.url()).err()).isEmpty();
        db.expect("SELECT id FROM dw.old", "3");
        db.query("SELECT inscription_timestamp FROM plain UNION SELECT inscription_timestamp FROM psa.b")
                .hasSize(1);
        assertThat(DriftTest.ddl(db).out()).isEmpty();
        db.call("UNDO_LOAD(b)");
        db.expect("SELECT id FROM psa.b");
    }

    /** On DuckDB, a large insert takes another way into its table, on which earlier writes of the transaction bear. */
    @EngineTest(needs = Capability.SNAPSHOT_WRITES)
    void aLargeLoadSurvivesEveryAlteration(Db db) throws Exception {
        String rows =
                "CREATE OR REPLACE TABLE src.t AS SELECT CAST(range AS %s) AS id, CAST(1 AS %1$s) AS v%s FROM range(%d)";
        db.objects("t: {key: [id], source: src.t, psa: psa.t, evolve: true}");
        db.run(rows.formatted("smallint", "", 0));
        db.call("LOAD(t)", "0|0|0");
        db.run("CREATE INDEX by_v ON psa.t (v)", rows.formatted("int", "", 130_000));
        db.call("LOAD(t)", "130000|0|0");
        db.expect("SELECT COUNT(*), SUM(v) FROM psa.t", "130000|130000");
        db.run(rows.formatted("bigint", ", 2 AS n", 130_000));
        db.call("LOAD(t)", "0|130000|0");
        db.expect("SELECT COUNT(*), SUM(v), SUM(n) FROM psa.t", "260000|260000|260000");
        db.run(rows.formatted("bigint", ", CAST(3 AS bigint) AS n, 1 AS m", 130_000));
        db.call("LOAD(t)", "0|130000|0");
        db.disconnect();
        db.expect("SELECT COUNT(*), SUM(m) FROM psa.t", "390000|130000");
        db.expect("SELECT COUNT(*) FROM psa.t WHERE v = 1", "390000");
        db.expect("SELECT index_name FROM duckdb_indexes()", "by_v");
    }

    /** The other load has widened further than this one planned to. */
    @EngineTest(needs = Capability.LOCK_WAITS)
    void aLoadThatWaitedPlansAgainAndNarrowsNothing(Db db) throws Exception {
        loaded(db);
        source(db, "id int PRIMARY KEY, v varchar(1), p decimal(4,2)", row(1, "a", 1.5), row(2, "b", 2));
        AtomicBoolean first = new AtomicBoolean(true);
        Connection late = Stepping.wrap(db, db.connect(db.realUrl()), sql -> {
            if (sql.matches("(?s).*(advisory_xact_lock|sp_getapplock).*") && first.getAndSet(false)) {
                source(db, "id int PRIMARY KEY, v varchar(1), p decimal(6,4)", row(1, "a", 1.0625), row(2, "b", 2));
                db.call("LOAD(t)", "0|1|0");
            }
        });
        assertThat(Rows.of(late, "CALL dlproxy.LOAD(t)")).containsExactly("t|0|0|0");
        db.expect("SELECT p FROM PSA_CURRENT(t) WHERE id = 1", "1.0625");
    }
}
