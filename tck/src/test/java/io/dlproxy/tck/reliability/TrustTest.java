package io.dlproxy.tck.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.cli.Main;
import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Jvm;
import io.dlproxy.tck.harness.Rows;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Nobody reads more than the database allows, and nothing that is named or passed becomes SQL. */
class TrustTest {
    private static final List<String> SECRETS = List.of(
            "SELECT * FROM PSA_CURRENT(t)",
            "SELECT * FROM dlproxy.lda_delta_t",
            "SELECT * FROM dw.report",
            "SELECT * FROM DELETED_KEYS(t)",
            "CALL dlproxy.LOAD(t)",
            "CALL dlproxy.ARCHIVE_DELETED(t)",
            "CALL dlproxy.NORMALIZE(e)");

    @EngineTest(Engine.POSTGRESQL)
    void aLoginWithoutRightsGetsNothing(Db db) throws Exception {
        Depot depot = Depot.open(db);
        db.catalog(Depot.CATALOG + "views: {dw.report: PSA_CURRENT(t)}");
        String guest = "dlproxy_guest_" + System.nanoTime();
        db.run("CREATE ROLE " + guest + " LOGIN PASSWORD 'guest'");
        try {
            db.run("GRANT USAGE ON SCHEMA src, lda, psa, dw TO " + guest);
            db.run(SECRETS.toArray(String[]::new));
            List<String> state = depot.state();
            expectDenied(db.connect(db.url() + "&user=" + guest + "&password=guest"));
            PreparedStatement early = db.connection().prepareStatement(SECRETS.get(0));
            db.run("SET ROLE " + guest);
            expectDenied(db.connection());
            assertThatThrownBy(early::executeQuery).hasMessageContaining("permission denied");
            db.run("RESET ROLE");
            db.expect("SELECT v FROM dw.report", "a", "b");
            assertThat(depot.state()).isEqualTo(state);
        } finally {
            depot.run("DROP OWNED BY " + guest + "; DROP ROLE " + guest);
        }
    }

    private static void expectDenied(Connection connection) {
        for (String sql : SECRETS) {
            assertThatThrownBy(() -> Rows.of(connection, sql), "%s", sql)
                    .hasMessageFindingMatch("permission denied|that this login can see|this login lacks");
        }
    }

    @EngineTest
    void namesAndArgumentsStayText(Db db) throws Exception {
        String attack = "'; DROP TABLE dw.canary; --";
        // Babelfish cannot drop a procedure whose name holds a quote.
        String name = "x*/$q$ %s\\" + (db.isBabelfish() ? attack.substring(1) : attack);
        String table = db.engine.quote(name);
        String column = db.engine.quote("/*c$$?" + attack);
        db.run(
                "CREATE TABLE dw.canary (id int)",
                "CREATE TABLE src." + table + " (" + column + " #text)",
                "CREATE TABLE psa." + table + " (" + column + " #text, audit_trail_id int, " + Db.TECHNICAL + ")");
        db.insert("src." + table, Db.row(attack));
        db.objects(literal(name) + ": {key: [" + literal("/*c$$?" + attack) + "], source: " + literal("src." + table)
                + ", psa: " + literal("psa." + table) + "}");
        db.expect("CALL dlproxy.LOAD(" + literal(name) + ")", name + "|1|0|0");
        db.expect(
                "SELECT " + column + " FROM PSA_CURRENT(" + literal(name) + ") WHERE " + column + " = "
                        + literal(attack),
                attack);
        db.refuses(
                "SELECT * FROM PSA_AS_OF(" + literal(name) + ", " + literal("2024-01-01" + attack) + ")", "dlproxy: ");
        db.refuses("SELECT * FROM PSA_CURRENT(" + literal(attack) + ")", "there is no object");
        db.run("DELETE FROM psa." + table);
        for (String option : List.of("at", "audit_trail_id", "force")) {
            assertThatThrownBy(
                            () -> db.rows("CALL dlproxy.LOAD(?, " + option + " => ?)", name, "1" + attack),
                            "%s",
                            option)
                    .hasMessageFindingMatch("(?i)" + Pattern.quote("'1" + attack + "'"))
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            refusal ->
                                    assertThat(refusal.getErrorCode()).isEqualTo(ErrorCode.INVALID_STATEMENT.number()));
        }

        db.disconnect();
        assertThat(Jvm.run(db.folder, Jvm.main(Main.class, 256, "export", "--apply", "--url", db.url())))
                .content()
                .doesNotContain("dlproxy: ");
        Connection raw = db.connect(db.realUrl());
        assertThat(Rows.of(
                        raw, "SELECT * FROM dlproxy." + db.engine.quote("lda_delta_" + name.toLowerCase(Locale.ROOT))))
                .containsExactly(attack + "|C");
        if (db.has(Capability.STORED_PROCEDURES)) {
            String procedure = db.engine.quote("load_" + name.toLowerCase(Locale.ROOT));
            assertThat(Rows.of(raw, db.engine.callExported(procedure, ""))).containsExactly(name + "|1|0|0");
        }
        db.expect("SELECT COUNT(*) FROM dw.canary", "0");
    }

    /** In SQL, and in YAML. */
    private static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
