package io.dlproxy.tck;

import static io.dlproxy.tck.CommandLineTest.dlproxy;
import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;
import java.sql.SQLException;

/** Sources of which only some rows count, by {@code where:}, or only some columns, by {@code untracked:}. */
class PartialSourceTest {
    private static final String FILTERED = "{table: src.t, where: \"region = 'EU' OR region = '?' -- note\"}";

    /** Beyond the filter lie a NULL key, a second row for a key, and a key and a value that are no numbers. */
    private static void source(Db db) throws SQLException {
        db.run("CREATE TABLE src.t (id varchar(9), n varchar(9), region varchar(2))");
        db.insert(
                "src.t",
                row("1", "1", "EU"),
                row("2", "2", "EU"),
                row("3", "3", "EU"),
                row(null, "4", "US"),
                row("1", "5", "US"),
                row("x", "y", null));
    }

    @EngineTest
    void aRowThatLeavesTheFilterIsADeleteAndNoCheckMeetsTheOthers(Db db) throws Exception {
        source(db);
        db.psa("t", "id", "id int NOT NULL, n int");
        db.objects("t: {source: " + FILTERED + ", psa: psa.t, ignore: [region]}");
        db.query("SELECT id, n FROM LDA_DELTA(t) WHERE id = ?", 1).containsExactly("1|1");
        db.call("LOAD(t)", "3|0|0");
        db.run("UPDATE src.t SET region = 'US' WHERE id = '3'");
        db.expect("SELECT id, change_data_indicator FROM LDA_DELTA(t)", "3|D");
        db.disconnect();
        assertThat(dlproxy("export", "--apply", "--url", db.url()).err()).isEmpty();
        db.expect("SELECT id FROM dlproxy.lda_delta_t", "3");
        db.run(db.has(Capability.STORED_PROCEDURES) ? db.engine.callExported("load_t", "") : "CALL dlproxy.LOAD(t)");
        db.expect("SELECT id FROM PSA_CURRENT(t)", "1", "2");
    }

    private static void warehouse(Db db) throws SQLException {
        db.run("CREATE TABLE dw.t (id int, gone char(1), country varchar(2))");
        db.insert("dw.t", row(1, "N", "EU"), row(2, "N", "EU"), row(3, "N", "EU"));
    }

    @EngineTest
    void deletedKeysFollowTheFilter(Db db) throws Exception {
        source(db);
        warehouse(db);
        db.run("UPDATE src.t SET region = 'US' WHERE id = '3'");
        String object = "t: {key: [id], source: %s, warehouse: {table: dw.t, deletedFlag: gone}}";
        db.objects(object.formatted(FILTERED));
        db.expect("SELECT * FROM DELETED_KEYS(t)", "3");
        db.call("MARK_DELETED(t)", "0|0|1");

        // The name is not the source's, and must not come to mean the warehouse's column.
        db.objects(object.formatted("{table: src.t, where: \"country = 'EU'\"}"));
        db.refuses("CALL dlproxy.MARK_DELETED(t)", "country");
        db.refuses("SELECT * FROM DELETED_KEYS(t)", "country");
        db.refuses(
                "SELECT id FROM dw.t WHERE EXISTS (SELECT 1 FROM DELETED_KEYS(t) AS d WHERE d.id = t.id)", "country");
        db.disconnect();
        CommandLineTest.Outcome checked = dlproxy("check", "--url", db.url());
        assertThat(checked.out() + checked.err()).contains("country");
    }

    @EngineTest
    void theFilterRunsOnTheOtherServer(Db db) throws Exception {
        warehouse(db);
        String other = "jdbc:duckdb:" + db.folder.resolve("crm.db");
        db.run(
                db.connect(other),
                "CREATE TABLE t AS FROM (VALUES (1, 'EU'), (2, 'EU'), (3, 'US'), (NULL, 'US')) AS v (id, region)");
        db.catalog(
                "connections: {crm: {url: '" + other + "'}}\nobjects:\n  t: {key: [id],"
                        + " source: {connection: crm, table: t, where: \"starts_with(region, 'E')\"}, warehouse: {table: dw.t, deletedFlag: gone}}");
        db.expect("SELECT * FROM DELETED_KEYS(t)", "3");
        db.call("MARK_DELETED(t)", "0|0|1");
    }

    @EngineTest
    void anUntrackedColumnIsStoredButCausesNoVersion(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int PRIMARY KEY, v int, synced int)");
        db.insert("src.t", row(1, 1, 1), row(2, 1, 1));
        db.objects(DriftTest.LANDED.formatted(", untracked: [SYNCED]"));
        DriftTest.follow(db);
        db.call("LOAD(t)", "2|0|0");
        db.run("UPDATE src.t SET synced = 2, v = id");
        db.expect("SELECT id, synced FROM LDA_DELTA(t)", "2|2");
        db.call("LOAD(t)", "0|1|0");
        db.expect("SELECT id, v, synced FROM psa.t", "1|1|1", "2|1|1", "2|2|2");
        db.objects(DriftTest.LANDED.formatted(", untracked: [id]"));
        db.refuses("CALL dlproxy.LOAD(t)", "id is a key", "`untracked:`");
        db.objects(DriftTest.LANDED.formatted(", untracked: [synched]"));
        db.refuses("CALL dlproxy.LOAD(t)", "Did you mean 'synced'?");
    }

    @EngineTest
    void norDoesItInAFeed(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int, v int, synced int, changed #ts)");
        db.insert("src.t", row(1, 1, 1, "2024-01-01"), row(1, 1, 2, "2024-01-02"), row(1, 2, 3, "2024-01-03"));
        db.objects("t: {key: [id], changes: {table: src.t, timestamp: changed}, psa: psa.t, untracked: [synced]}");
        DriftTest.follow(db);
        db.call("LOAD(t)", "1|1|0");
        db.expect("SELECT v, synced FROM psa.t", "1|1", "2|3");
    }
}
