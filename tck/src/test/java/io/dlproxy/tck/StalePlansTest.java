package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dlproxy.tck.harness.Await;
import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** No plan outlives the tables, or the search path, that it was made for. */
class StalePlansTest {
    static final String DELTA = "SELECT id, change_data_indicator FROM LDA_DELTA(o)";
    private static final String TENANT = "SELECT tenant FROM PSA_CURRENT(t)";

    /** A source with a primary key that equals its PSA. */
    static void openLoaded(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.o (id int NOT NULL CONSTRAINT o_key PRIMARY KEY, v int)",
                "INSERT INTO src.o VALUES (1, 1)");
        db.psa("o", "id", "id int NOT NULL, v int");
        db.insert("psa.o", row(1, 1, "2024-01-01", "C"));
        db.objects("o: {key: [id], source: src.o, psa: psa.o}");
    }

    static void gainColumn(Db db, Connection on) throws SQLException {
        db.run(on, "ALTER TABLE psa.o ADD note int", "ALTER TABLE src.o ADD note int", "UPDATE src.o SET note = 5");
    }

    /** Leaves several rows for one key. DuckDB cannot drop a constraint. */
    static void loseKey(Db db, Connection on) throws SQLException {
        db.run(
                on,
                db.has(Capability.DROP_CONSTRAINT)
                        ? "ALTER TABLE src.o DROP CONSTRAINT o_key"
                        : "CREATE OR REPLACE TABLE src.o AS FROM src.o",
                "INSERT INTO src.o VALUES (1, 2), (1, 3)");
    }

    /** Each of two tenants has a table psa_t, and the first is current. Gives the statement that switches to each. */
    private static Map<String, String> openTenants(Db db, String moreInB, String views) throws Exception {
        db.catalog("objects: {t: {key: [id], psa: psa_t}}\n" + views);
        Map<String, String> switches = Map.of("a", switchTo(db, "a"), "b", switchTo(db, "b"));
        for (String tenant : List.of("b", "a")) {
            db.run(
                    switches.get(tenant),
                    "CREATE TABLE psa_t (id int, tenant varchar(9), " + Db.TECHNICAL
                            + (tenant.equals("b") ? moreInB : "") + ")",
                    "INSERT INTO psa_t (id, tenant, inscription_timestamp, change_data_indicator) VALUES (1, '" + tenant
                            + "', '2024-01-01', 'C')",
                    "CREATE TABLE frozen (tenant varchar(9))",
                    "INSERT INTO frozen VALUES ('frozen " + tenant + "')");
        }
        return switches;
    }

    private static String switchTo(Db db, String tenant) throws SQLException {
        if (!db.has(Capability.SEARCH_PATH)) {
            String name = "dlproxy_" + tenant + System.nanoTime();
            db.database(name, "");
            return "USE " + name;
        }
        db.schema(tenant);
        return (db.is(Engine.DUCKDB) ? "USE " : "SET search_path = ") + tenant;
    }

    private static List<String> lastResult(Statement statement, boolean first) throws SQLException {
        List<String> last = List.of();
        for (boolean rows = first; rows || statement.getUpdateCount() != -1; rows = statement.getMoreResults()) {
            if (rows) {
                last = Rows.of(statement.getResultSet());
            }
        }
        return last;
    }

    private static List<String> script(Db db, String sql) throws SQLException {
        try (Statement statement = db.connection().createStatement()) {
            return lastResult(statement, statement.execute(sql));
        }
    }

    @EngineTest
    void anotherConnectionsNewColumnShowsAtOnce(Db db) throws Exception {
        openLoaded(db);
        try (PreparedStatement prepared = db.connection().prepareStatement(DELTA + " WHERE id = ?")) {
            prepared.setInt(1, 1);
            assertThat(Rows.of(prepared.executeQuery())).isEmpty();
            db.expect(DELTA);
            gainColumn(db, db.connect(db.realUrl()));
            db.expect(DELTA + " WHERE id > 0", "1|C");
            db.expect(DELTA, "1|C");
            assertThat(Rows.of(prepared.executeQuery())).containsExactly("1|C");
        }
    }

    @EngineTest
    void aLostKeyIsNoLongerTrusted(Db db) throws Exception {
        openLoaded(db);
        try (PreparedStatement prepared = db.connection().prepareStatement(DELTA)) {
            db.expect(DELTA);
            loseKey(db, db.connect(db.realUrl()));
            db.refuses(DELTA, "dlproxy: ", "id=1");
            assertThatThrownBy(() -> Rows.of(prepared.executeQuery())).hasMessageContaining("id=1");
        }
    }

    @EngineTest
    void aTableIsWatchedThoughTheCatalogSpellsItInAnotherCase(Db db) throws Exception {
        db.run("CREATE TABLE psa." + db.engine.quote("Mixed") + " (id int, " + Db.TECHNICAL + ")");
        db.objects("m: {key: [id], psa: PSA.mixed}");
        assertThat(db.labels("PSA_CURRENT(m)")).doesNotContain("note");
        db.run(db.connect(db.realUrl()), "ALTER TABLE psa." + db.engine.quote("Mixed") + " ADD note int");
        assertThat(db.labels("PSA_CURRENT(m)")).contains("note");
    }

    @EngineTest
    void aPreparedStatementFollowsASwitchWithItsBatchParametersAndSettings(Db db) throws Exception {
        Map<String, String> switches = openTenants(db, ", more int", "");
        try (PreparedStatement query =
                        db.connection().prepareStatement("SELECT * FROM PSA_AS_OF(t, ?) WHERE tenant <> ?");
                PreparedStatement insert = db.connection()
                        .prepareStatement(
                                "INSERT INTO frozen SELECT CONCAT(tenant, CAST(? AS int)) FROM PSA_CURRENT(t)")) {
            query.setQueryTimeout(77);
            query.setString(1, "2025-01-01");
            query.setCharacterStream(2, new StringReader("none"), 4);
            assertThat(Rows.of(query.executeQuery())).containsExactly("1|a|2024-01-01|C");
            for (int n = 1; n <= 2; n++) {
                insert.setInt(1, n);
                insert.addBatch();
            }
            db.run(switches.get("b"));
            try (ResultSet rows = query.executeQuery()) {
                assertThat(rows.getStatement()).isSameAs(query);
                assertThat(Rows.of(rows)).containsExactly("1|b|2024-01-01|C|NULL");
            }
            assertThat(query.getQueryTimeout()).isEqualTo(77);
            assertThat(insert.executeBatch()).containsExactly(1, 1);
        }
        db.expect("SELECT * FROM frozen", "frozen b", "b1", "b2");
    }

    @EngineTest
    void aSwitchAtTheStartOfATextDecidesItsPlan(Db db) throws Exception {
        Map<String, String> switches = openTenants(db, ", more int", "");
        db.expect(TENANT, "a");
        assertThat(script(db, switches.get("b") + "; SELECT tenant, more FROM PSA_CURRENT(t)"))
                .containsExactly("b|NULL");
        assertThat(script(db, switches.get("a") + "; " + TENANT)).containsExactly("a");
    }

    @EngineTest
    void aSwitchFurtherOnInATextOrBatchIsFollowedToALikeTable(Db db) throws Exception {
        Map<String, String> switches = openTenants(db, "", "");
        assertThat(script(db, "SELECT 1; " + switches.get("b") + "; " + TENANT + " WHERE id = 1"))
                .containsExactly("b");
        try (Statement batch = db.connection().createStatement()) {
            batch.addBatch(switches.get("a"));
            batch.addBatch("INSERT INTO frozen " + TENANT);
            batch.executeBatch();
        }
        db.expect("SELECT * FROM frozen", "frozen a", "a");
    }

    @EngineTest
    void aSwitchFurtherOnToAnUnlikeTableIsRefused(Db db) throws Exception {
        Map<String, String> switches = openTenants(db, ", more int", "");
        assertThatThrownBy(() -> script(db, "SELECT 1; " + switches.get("b") + "; " + TENANT + " WHERE id = 77"))
                .hasMessageContainingAll("the table psa_t has changed", "Send it on its own");
    }

    @EngineTest(needs = Capability.SEARCH_PATH)
    void aWithCannotStandInForATableThatTheDatabaseIsLeftToFind(Db db) throws Exception {
        openTenants(db, "", "");
        String hiding = "WITH psa_t AS (SELECT 1) " + TENANT;
        db.expect(hiding, "a");
        db.refuses("SELECT 1; " + hiding, "a WITH of that name would hide");
    }

    @EngineTest(needs = Capability.SEARCH_PATH)
    void anOldNameMeansWhatItDoesAfterTheSwitch(Db db) throws Exception {
        Map<String, String> switches = openTenants(db, "", "views: {a.frozen: PSA_CURRENT(t)}");
        String read = "SELECT tenant FROM frozen";
        try (PreparedStatement prepared = db.connection().prepareStatement(read)) {
            assertThat(script(db, switches.get("b") + "; " + read)).containsExactly("frozen b");
            assertThat(Rows.of(prepared.executeQuery())).containsExactly("frozen b");
            assertThatThrownBy(() -> script(db, "SELECT 1; " + switches.get("a") + "; " + read))
                    .hasMessageContaining("Send the switch first");
            assertThat(script(db, switches.get("a") + "; " + read)).containsExactly("a");
            assertThat(Rows.of(prepared.executeQuery())).containsExactly("a");
            assertThatThrownBy(() -> script(db, "SELECT 1; " + switches.get("b") + "; " + read))
                    .hasMessageContaining("the meaning of the name frozen has changed");
        }
    }

    @EngineTest(needs = Capability.TEMPORARY_SCHEMA)
    void aTemporaryTableHidesANameFromAPreparedStatement(Db db) throws Exception {
        openTenants(db, "", "");
        try (PreparedStatement prepared = db.connection().prepareStatement(TENANT)) {
            db.run("CREATE TEMP TABLE psa_t AS SELECT * FROM b.psa_t");
            assertThat(Rows.of(prepared.executeQuery())).containsExactly("b");
            db.run("DROP TABLE psa_t");
            assertThat(Rows.of(prepared.executeQuery())).containsExactly("a");
        }
    }

    @EngineTest(Engine.POSTGRESQL)
    void aFunctionOrARoleSwitchesThePath(Db db) throws Exception {
        openTenants(db, "", "");
        db.run(
                "CREATE FUNCTION dw.enter(text) RETURNS text LANGUAGE sql AS $$ SELECT set_config('search_path', $1, false) $$");
        db.expect(TENANT, "a");
        db.rows("SELECT dw.enter('b')");
        db.expect(TENANT, "b");
        assertThat(script(db, "SELECT dw.enter('a'); " + TENANT)).containsExactly("a");

        String role = "dlproxy_" + System.nanoTime();
        db.run(
                "CREATE ROLE " + role + " SUPERUSER",
                "ALTER SCHEMA b RENAME TO " + role,
                "SET search_path = \"$user\", a");
        try (PreparedStatement prepared = db.connection().prepareStatement(TENANT)) {
            db.run("SET ROLE " + role);
            assertThat(Rows.of(prepared.executeQuery())).containsExactly("b");
        } finally {
            db.run("RESET ROLE", "DROP ROLE " + role);
        }
    }

    @EngineTest
    void discoverySeesDdlOfAPreparedBatch(Db db) throws Exception {
        db.psa("t", "id", "id int NOT NULL");
        try (PreparedStatement ddl = db.connection()
                .prepareStatement(db.engine.spell(
                        "CREATE TABLE dw.t (id int, " + Db.TECHNICAL + ", PRIMARY KEY (id, inscription_timestamp))"))) {
            ddl.addBatch();
            db.expect("SELECT id FROM PSA_CURRENT(t)");
            ddl.executeBatch();
        }
        db.refuses("SELECT id FROM PSA_CURRENT(t)", "could be any of");
    }

    @EngineTest
    void aViewOfTheUsersOverADeltaSaysWhenItIsStale(Db db) throws Exception {
        openLoaded(db);
        db.run("CREATE VIEW dw.changes AS " + DELTA);
        db.expect("SELECT * FROM dw.changes");
        gainColumn(db, db.connection());
        db.refuses("SELECT * FROM dw.changes", "Create that again");
    }

    @EngineTest
    void whatNativeSqlGivesRunsLikeTheStatementItself(Db db) throws Exception {
        openLoaded(db);
        Connection connection = db.connection();
        String delta = connection.nativeSQL(DELTA);
        gainColumn(db, db.connect(db.realUrl()));
        assertThat(Rows.of(connection, delta)).containsExactly("1|C");
        db.run("INSERT INTO src.o VALUES (2, 2, 2), (3, 3, 3)");
        db.expect(connection.nativeSQL("CALL dlproxy.LOAD(o)"), "o|2|1|0");
        db.run("DELETE FROM src.o");
        db.refuses(connection.nativeSQL("CALL dlproxy.LOAD(o)"), "force");
        db.expect("SELECT COUNT(*) FROM PSA_CURRENT(o)", "3");
    }

    @EngineTest(Engine.POSTGRESQL)
    void aTimeoutOrACancelStopsTheReadingOfDefinitions(Db db) throws Exception {
        openLoaded(db);
        Connection locker = db.connect(db.realUrl());
        try (Statement statement = db.connection().createStatement()) {
            db.run("SET lock_timeout = '30s'");
            locker.setAutoCommit(false);
            db.run(locker, "LOCK pg_catalog.pg_attrdef");
            for (String sql : List.of(DELTA, "CALL dlproxy.LOAD(o)")) {
                statement.setQueryTimeout(1);
                assertCancelled(statement, sql);
                statement.setQueryTimeout(0);
                CompletableFuture<Void> cancel = CompletableFuture.runAsync(() -> cancelOnceItWaits(locker, statement));
                assertCancelled(statement, sql);
                cancel.join();
            }
            locker.rollback();
            assertThat(Rows.of(statement.executeQuery(DELTA))).isEmpty();
        }
    }

    private static void assertCancelled(Statement statement, String sql) {
        assertThatThrownBy(() -> statement.execute(sql))
                .isInstanceOfSatisfying(
                        SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("57014"));
    }

    private static void cancelOnceItWaits(Connection observer, Statement statement) {
        try {
            Await.until(
                    "the statement to wait",
                    () -> !Rows.of(observer, "SELECT 1 FROM pg_locks WHERE NOT granted")
                            .isEmpty());
            statement.cancel();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
