package io.dlproxy.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;

/** What tools and people wrap around a table's name. */
class ClientShapesTest {
    @EngineTest
    void whatToolsSend(Db db) throws Exception {
        Shop.open(db);
        db.expect("SELECT * FROM PSA_CURRENT(customer) WHERE 1=0");
        db.expect("SELECT id FROM (SELECT * FROM LDA_DELTA(customer)) SPARK_GEN_SUBQ_0", "1", "3", "4");
        String custom = db.engine.quote("Custom SQL Query");
        db.expect("SELECT " + custom + ".id FROM (\n  SELECT * FROM PSA_CURRENT(customer)\n) " + custom, "1", "2", "3");
        db.expect(
                "-- Metabase:: userID: 1 queryType: native\nSELECT 1 AS one FROM dlproxy.psa_current_customer WHERE 1 <> 1");
        db.expect("SELECT x.* FROM dlproxy.lda_delta_customer x WHERE x.id = 4", "4|d|1|C");
        db.expect("SELECT COUNT(*) FROM (SELECT x.* FROM PSA_HISTORY(customer) x) dbvrcnt", "4");
        String view = db.engine.quote("dlproxy") + "." + db.engine.quote("psa_current_customer");
        db.expect("SELECT " + view + ".id FROM " + view, "1", "2", "3");
        db.expect(
                "SELECT psa_current_customer.id FROM "
                        + db.engine.quote(db.connection().getCatalog()) + "." + view,
                "1",
                "2",
                "3");
        db.query(
                        "select c1_0.id from dlproxy.psa_current_customer c1_0 order by (select 0) offset ? rows fetch first ? rows only",
                        1,
                        5)
                .hasSize(2);
    }

    @EngineTest
    void aVirtualObjectStandsWhereverATableCan(Db db) throws Exception {
        Shop.open(db);
        db.expect(
                "SELECT d.id, c.name FROM LDA_DELTA(customer) AS d LEFT JOIN PSA_CURRENT('customer') c ON c.id = d.id",
                "1|a",
                "3|c",
                "4|NULL");
        db.expect("SELECT COUNT(*) FROM PSA_CURRENT(customer), PSA_CURRENT(category), src.customer", "18");
        db.expect(
                "SELECT id FROM src.customer WHERE id IN (SELECT id FROM lda_delta ( /* which? */ customer ))",
                "1",
                "4");
        db.expect(
                "WITH customer AS (SELECT id FROM PSA_CURRENT(customer)) SELECT id FROM customer EXCEPT SELECT id FROM src.customer",
                "3");
        db.expect(
                "SELECT COUNT(*) FROM (PSA_CURRENT(customer) a JOIN PSA_CURRENT(category) b ON a.category_id = b.id)",
                "3");
        db.run(
                "INSERT INTO src.customer SELECT id + 10, name, category_id FROM PSA_CURRENT(customer)",
                "DELETE FROM src.customer WHERE id IN (SELECT id FROM PSA_CURRENT(customer)); UPDATE src.customer SET name = 'z' WHERE id > (SELECT MAX(id) FROM PSA_CURRENT(customer)) + 9");
        db.expect("SELECT id, name FROM src.customer", "4|d", "11|a", "12|b", "13|z");
    }

    @EngineTest
    void aVirtualNameThatIsOnlyTextStaysText(Db db) throws Exception {
        Shop.open(db);
        String sql = "SELECT 'FROM LDA_DELTA(x)' AS " + db.engine.quote("FROM PSA_CURRENT(x)")
                + ", 1 AS psa_history /* a /* b */ FROM LDA_DELTA(x) */ -- FROM LDA_DELTA(x)";
        assertThat(db.connection().nativeSQL(sql)).isEqualTo(sql);
        db.expect(sql, "FROM LDA_DELTA(x)|1");
    }

    @EngineTest
    void jdbcEscapesWork(Db db) throws Exception {
        Shop.open(db);
        db.expect("SELECT id FROM PSA_AS_OF(customer, {ts '2024-02-01 00:00:00'})", "1", "2");
        db.expect("SELECT id FROM PSA_AS_OF(customer, DATE '2024-03-01', {d '2024-01-31'})", "1", "2");
    }

    @EngineTest(needs = Capability.JDBC_ESCAPES)
    void functionEscapesAreLeftToTheRealDriver(Db db) throws Exception {
        db.notOnBabelfish("has no ODBC scalar functions");
        Shop.open(db);
        db.expect(
                "SELECT {fn UCASE(name)} FROM PSA_CURRENT(customer) WHERE inscription_timestamp > {ts '2024-02-15 00:00:00'}",
                "C");
    }

    @EngineTest(Engine.SQLSERVER)
    void whatPeopleWriteInTransactSql(Db db) throws Exception {
        Shop.open(db);
        db.query("SELECT TOP (?) label = name FROM PSA_AS_OF(customer, ?) ORDER BY id DESC", 1, "2024-02-15")
                .containsExactly("b");
        db.expect(
                "SELECT c.id, k.name FROM PSA_CURRENT(customer) c CROSS APPLY (SELECT TOP 1 name FROM PSA_CURRENT(category) WHERE id = c.category_id) k",
                "1|one",
                "2|two",
                "3|two");
        db.expect("SELECT COUNT(*) FROM src.customer OUTER APPLY PSA_CURRENT(category)", "6");
        db.expect(
                "SELECT [1], [2] FROM (SELECT 0 AS z, id, category_id FROM PSA_CURRENT(customer)) s PIVOT (COUNT(id) FOR category_id IN ([1], [2])) p",
                "1|2");
        db.expect(
                "SELECT id FROM PSA_CURRENT(customer) WHERE id = 1 FOR JSON PATH",
                db.isBabelfish() ? "[{\"id\": 1}]" : "[{\"id\":1}]");
        db.expect("SELECT COUNT(*) FROM PSA_CURRENT(customer) OPTION (RECOMPILE)", "3");
        db.expect(
                "DECLARE @at datetime2 = '2024-01-15' DECLARE @n int SELECT @n = COUNT(*) FROM PSA_AS_OF(customer, @at) SELECT @n",
                "2");
        db.run("SELECT TOP 2 * INTO #probe FROM PSA_CURRENT(customer)");
        db.expect("SELECT COUNT(*) FROM #probe", "2");
        db.run("UPDATE s SET name = c.name FROM src.customer s JOIN PSA_CURRENT(customer) c ON c.id = s.id");
        db.expect("SELECT id FROM LDA_DELTA(customer)", "3", "4");
    }

    @EngineTest(Engine.SQLSERVER)
    void noLockMovesToTheTablesAndOtherHintsAreRefused(Db db) throws Exception {
        Shop.open(db);
        String sql = "SELECT c.id FROM PSA_CURRENT(customer) c WITH (NOLOCK) WHERE c.id = 1";
        db.expect(sql, "1");
        assertThat(db.connection().nativeSQL(sql))
                .contains("AS psa WITH (NOLOCK)")
                .doesNotContain("c WITH");
        db.expect("SELECT COUNT(*) FROM dlproxy.psa_current_customer WITH (nolock)", "3");
        db.refuses("SELECT * FROM PSA_CURRENT(customer) c with (updlock, rowlock)", "hint updlock");
    }
}
