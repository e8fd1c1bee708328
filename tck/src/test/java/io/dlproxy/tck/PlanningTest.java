package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.driver.wrap.ConnectionWrapper;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import java.io.StringReader;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** What is pushed and pruned, and what must not be. */
class PlanningTest {
    static String choices(Db db, String sql) throws SQLException {
        return db.connection().unwrap(ConnectionWrapper.class).expansions(sql).stream()
                .flatMap(expansion -> expansion.choices().stream())
                .collect(joining("\n"));
    }

    /** The lines of the statement's plans that filter or join. Its own text has no line breaks. */
    private static String conditions(Db db, String sql) throws SQLException {
        return db.connection()
                .nativeSQL(sql)
                .lines()
                .filter(line -> line.matches(" +(WHERE|AND|JOIN) .*"))
                .collect(joining("\n"));
    }

    @EngineTest
    void aKeyIsPushedThroughWhatToolsSend(Db db) throws Exception {
        Shop.open(db);
        List<String> statements = new ArrayList<>(
                List.of(
                        "SELECT * FROM LDA_DELTA(customer) WHERE id = ?",
                        "SELECT * FROM dlproxy.lda_delta_customer WHERE lda_delta_customer.id IN (-1, 2.5) ORDER BY 1",
                        "SELECT \"id\" FROM (SELECT * FROM PSA_JOINED(customer)) SPARK_GEN_SUBQ_0 WHERE (\"id\" IS NOT NULL) AND (\"id\" > 1)",
                        "-- remark\nSELECT nr FROM (SELECT c.id AS nr FROM (SELECT x.* FROM PSA_CURRENT(customer) x) c) \"Custom SQL Query\", src.customer s WHERE nr = CAST(? AS int)",
                        "SELECT * FROM PSA_CURRENT(customer) WHERE id = 1 AND name = 'a' -- remark",
                        "WITH c AS (SELECT name FROM PSA_HISTORY(customer) WHERE 2 <= id) SELECT * FROM c",
                        "INSERT INTO src.customer (id) SELECT id FROM PSA_AS_OF(customer, {d '2024-01-01'}) WHERE id BETWEEN ? AND ? AND name LIKE '//%'"));
        statements.add(
                db.is(Engine.SQLSERVER)
                        ? "SELECT TOP (?) [id] FROM PSA_CURRENT(customer) c WITH (NOLOCK) WHERE c.[ID] = @id OPTION (RECOMPILE)"
                        : "SELECT id FROM PSA_CURRENT(customer) WHERE ID = '1'::int LIMIT ?");
        for (String sql : statements) {
            assertThat(choices(db, sql))
                    .as(sql)
                    .containsPattern("KeyFilterToSql: pushed .* into the scan of \\S*psa.customer")
                    .doesNotContain("stopped");
        }
    }

    @EngineTest
    void nothingIsPushedPastWhatCountsOrCutsRows(Db db) throws Exception {
        Shop.open(db);
        String plain = conditions(db, "SELECT * FROM PSA_CURRENT(customer)");
        assertThat(conditions(db, "SELECT * FROM (SELECT * FROM PSA_CURRENT(customer)) q WHERE id = 3"))
                .isNotEqualTo(plain);
        for (String sql : List.of(
                "SELECT * FROM (SELECT TOP 2 * FROM PSA_CURRENT(customer) ORDER BY name) q WHERE id = 3",
                "SELECT * FROM (SELECT * FROM PSA_CURRENT(customer) ORDER BY name LIMIT 2) q WHERE id = 3",
                "SELECT * FROM ((SELECT * FROM PSA_CURRENT(customer)) LIMIT 2) q WHERE id = 3",
                "SELECT * FROM (SELECT DISTINCT ON (name) * FROM PSA_CURRENT(customer)) q WHERE id = 3",
                "SELECT * FROM (SELECT id FROM PSA_CURRENT(customer) EXCEPT SELECT 1) q WHERE id = 3",
                "SELECT * FROM PSA_CURRENT(customer) q (name, id) WHERE id = 3",
                "SELECT * FROM src.customer s FULL JOIN PSA_CURRENT(customer) c USING (id) WHERE id = 3",
                "SELECT * FROM src.customer s ASOF JOIN PSA_CURRENT(customer) c ON s.id >= c.id WHERE c.id = 3",
                "SELECT * FROM src.customer s LEFT JOIN PSA_CURRENT(customer) c ON s.id = c.id WHERE c.id IS NULL",
                "SELECT * FROM PSA_CURRENT(customer) WHERE id = 1 AND name IN ('a') OR name = 'b'",
                "SELECT * FROM PSA_CURRENT(customer) WHERE id = 1 IS NOT TRUE",
                "SELECT * FROM PSA_CURRENT(customer) WHERE id = 1 + 1 AND name = 'a'")) {
            assertThat(conditions(db, sql)).as(sql).isEqualTo(plain);
        }
    }

    @EngineTest
    void columnsAndJoinsGoOnlyIfNothingCanReadThem(Db db) throws Exception {
        Shop.open(db);
        String joined = " PSA_JOINED_AS_OF(customer, '2024-06-01') j";
        for (String sql : List.of(
                "SELECT id, 2 * id FROM" + joined, "SELECT COUNT(*) FROM (SELECT * FROM" + joined + ") dbvrcnt")) {
            assertThat(db.connection().nativeSQL(sql)).as(sql).doesNotContain(db.engine.quote("category"));
        }
        for (String sql : List.of(
                "SELECT category_name FROM" + joined,
                "SELECT category_name.upper() FROM" + joined,
                "SELECT j.category_name.part FROM" + joined,
                "SELECT * FROM" + joined,
                "SELECT j FROM" + joined,
                "SELECT COUNT(j.*) FROM" + joined,
                "SELECT CHECKSUM(*) FROM" + joined,
                "SELECT (SELECT COUNT(*) FROM (SELECT j.*) k) FROM" + joined,
                "SELECT q FROM (SELECT * FROM" + joined + ") q",
                "SELECT COUNT(*) FROM (SELECT DISTINCT * FROM" + joined + ") q",
                "SELECT COUNT(*) FROM src.customer NATURAL JOIN" + joined,
                "SELECT d FROM" + joined + " (a, b, c, d)")) {
            assertThat(db.connection().nativeSQL(sql)).as(sql).contains(db.engine.quote("category"));
        }
    }

    @EngineTest
    void theGuardsStayInsideAPushedFilter(Db db) throws Exception {
        Shop.open(db);
        db.insert("src.customer", row(4, "other", 1));
        db.refuses("SELECT COUNT(*) FROM LDA_DELTA(customer) WHERE id = 4", "(id=4)");
        db.expect("SELECT name FROM LDA_DELTA(customer) WHERE id = 1", "A");
        assertThat(choices(db, "SELECT id FROM LDA_DELTA(customer) WHERE change_data_indicator = 'D'"))
                .contains("compared no values");
        db.expect("SELECT id FROM LDA_DELTA(customer) WHERE change_data_indicator = 'D'", "3");
        db.insert("src.customer", row(null, "c", 2));
        db.refuses("SELECT id FROM LDA_DELTA(customer) WHERE change_data_indicator = 'D'", "(id=NULL)");
    }

    @EngineTest(Engine.POSTGRESQL)
    void statisticsChooseTheShapeOfAQueryButNotOfAnExport(Db db) throws Exception {
        Shop.open(db);
        String current = "SELECT id, category_id FROM PSA_CURRENT(customer)";
        assertThat(choices(db, current)).contains("a lookup for each key");
        String exported = CommandLineTest.dlproxy("export", "--url", db.url()).out();
        db.run("ANALYZE psa.customer");
        db.disconnect();
        assertThat(choices(db, current)).contains("few rows for each key");
        db.expect(current, "1|1", "2|2", "3|2");
        assertThat(choices(db, current + " WHERE id = 2")).contains("a lookup for each key");
        assertThat(CommandLineTest.dlproxy("export", "--url", db.url()).out())
                .contains("LATERAL")
                .isEqualTo(exported);
    }

    @EngineTest(Engine.POSTGRESQL)
    void lookupsPaySoonerForASpanThanForTheLatestRow(Db db) throws Exception {
        db.psa("t", "id", "id int NOT NULL, version int");
        String current = "SELECT id, version FROM PSA_CURRENT(t)";
        String atMoment = "SELECT id, version FROM PSA_HISTORY(t)"
                + " WHERE timeline_from <= TIMESTAMP '2024-02-15' AND timeline_to > TIMESTAMP '2024-02-15'";
        for (int version = 1; version <= 5; version++) {
            String first = "2024-0" + version + "-01";
            db.insert("psa.t", row(1, version, first, "C"), row(2, version, first, "C"));
            db.run("ANALYZE psa.t");
            db.disconnect();
            assertThat(choices(db, current)).contains(version < 4 ? "a pass over all rows" : "a lookup for each key");
            assertThat(choices(db, atMoment).contains("the as-of plan")).isEqualTo(version > 2);
            db.expect(current, "1|" + version, "2|" + version);
            db.expect(atMoment, "1|" + Math.min(version, 2), "2|" + Math.min(version, 2));
        }
    }

    @EngineTest(Engine.POSTGRESQL)
    void aSearchAmongSpansFindsWhatTestingEachFinds(Db db) throws Exception {
        Shop.open(db);
        db.run(
                "INSERT INTO psa.category SELECT 1 + n % 2, 'v' || n, TIMESTAMP '2024-01-02' + n * INTERVAL '1 day', CASE WHEN n % 7 = 0 THEN 'D' ELSE 'C' END FROM generate_series(0, 60) n");
        db.insert("psa.category", row(1, "first", "-infinity", "C"), row(2, "last", "infinity", "C"));
        db.insert(
                "psa.customer",
                row(1, "a", 1, "2024-01-20", "D"),
                row(3, "c", 2, "infinity", "C"),
                row(5, "e", 9, "2024-01-01", "C"),
                row(6, "f", null, "2024-01-01", "C"),
                row(7, "g", 1, "-infinity", "C"));
        for (String moment : List.of("-infinity", "2024-01-01", "2024-01-20", "2024-02-15", "infinity")) {
            String then = " FROM PSA_JOINED(customer) j WHERE timeline_from <= '%1$s' AND timeline_to > '%1$s'"
                    .formatted(moment);
            String tested = "SELECT CAST(j AS text)" + then;
            String searched = tested.replace("PSA_JOINED(customer)", "(SELECT * FROM PSA_JOINED(customer) OFFSET 0)");
            assertThat(db.connection().nativeSQL(tested)).doesNotContain("width_bucket");
            assertThat(db.connection().nativeSQL(searched)).contains("width_bucket");
            db.query(searched).containsExactlyInAnyOrderElementsOf(db.rows(tested));
        }
        db.expect(
                "SELECT category_name FROM PSA_JOINED(customer) WHERE id IN (3, 7) AND NOT isfinite(timeline_from)",
                "first",
                "last");
    }

    @EngineTest({Engine.POSTGRESQL, Engine.SQLSERVER})
    void parametersSurviveBeingRepeated(Db db) throws Exception {
        db.psa("t", "code", "code #text NOT NULL");
        db.insert("psa.t", row("k", "2024-01-01", "C"));
        try (PreparedStatement statement =
                db.connection().prepareStatement("SELECT code FROM PSA_CURRENT(t) WHERE code = ?")) {
            statement.setCharacterStream(1, new StringReader("k"), 1);
            assertThat(Rows.of(statement.executeQuery())).containsExactly("k");
        }
        assertThat(db.connection()
                        .nativeSQL("SELECT code FROM PSA_CURRENT(t) WHERE code IN (?" + ", ?".repeat(1499) + ")")
                        .replaceAll("[^?$]", ""))
                .hasSize(1500);
    }
}
