package io.dlproxy.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import java.nio.file.Files;
import java.util.List;

/** {@code views:}. The old table still exists, and holds the one row 99, so that reading it shows. */
class OldNamesTest {
    static void open(Db db) throws Exception {
        Shop.open(db);
        db.run("CREATE TABLE dw.customer (id int, name #text)", "INSERT INTO dw.customer VALUES (99, 'old')");
        db.catalog(Files.readString(db.folder.resolve("dlproxy.yaml")) + """
            views:
              dw.Customer: PSA_CURRENT(customer)
              dw.january: PSA_AS_OF(customer, '2024-01-15')
              src.customer: LDA_DELTA(customer)
              groups_2: dlproxy.psa_current_category
              dw.broken: PSA_AS_OF(customer, ?)
            """);
    }

    @EngineTest
    void anOldNameIsReplacedWhereItIsRead(Db db) throws Exception {
        open(db);
        db.expect("SELECT id FROM dw.Customer", "1", "2", "3");
        db.expect("SELECT dw.customer.id, customer.name FROM dw.customer WHERE dw.customer.id = 2", "2|b");
        db.expect("SELECT c.id, g.name FROM dw.january c JOIN groups_2 g ON g.id = c.category_id", "1|one", "2|one");
        db.expect(
                "SELECT COUNT(*) FROM " + db.engine.quote(db.connection().getCatalog()) + ".dw."
                        + db.engine.quote("customer"),
                "3");
        db.query("SELECT name FROM dw.customer WHERE id = ?", 3).containsExactly("c");
        db.expect("SELECT id FROM src.customer", "1", "3", "4"); // and inside, the name still means the table
        db.refuses("SELECT * FROM dw.broken", "dlproxy.yaml:10", "literal arguments");
    }

    @EngineTest
    void anyOtherUseKeepsTheTable(Db db) throws Exception {
        open(db);
        for (String sql : List.of(
                "SELECT customer, 'dw.customer' FROM psa.customer",
                "SELECT * FROM customer",
                "SELECT * FROM other.dw.customer",
                "WITH groups_2 AS (SELECT 1 AS id) SELECT * FROM groups_2 UNION ALL SELECT * FROM groups_2",
                "SELECT * FROM dw.customer(1)",
                "CREATE VIEW dw.v AS SELECT * FROM dw.customer",
                "REVOKE SELECT ON dw.january FROM groups_2",
                "FETCH NEXT FROM groups_2",
                "UPDATE dw.customer SET name = 'x'",
                "DELETE FROM dw.customer")) {
            assertThat(db.connection().nativeSQL(sql)).isEqualTo(sql);
        }
        db.run(
                "INSERT INTO dw.customer (id) SELECT id FROM dw.customer WHERE id = 1",
                "CREATE VIEW dw.plain AS SELECT id FROM dw.customer");
        db.expect("SELECT id FROM dw.plain", "99", "1");
    }

    @EngineTest(Engine.SQLSERVER)
    void aBatchIsReadStatementByStatement(Db db) throws Exception {
        open(db);
        for (String sql : List.of(
                "UPDATE c SET name = 'x' FROM dw.customer c",
                "UPDATE dw.customer SET name = 'x' FROM dw.customer c JOIN psa.customer p ON p.id = c.id",
                "DELETE customer FROM dw.customer",
                "CREATE PROCEDURE p AS SELECT 1; SELECT * FROM dw.customer",
                "CREATE OR ALTER VIEW v AS SELECT * FROM dw.customer")) {
            assertThat(db.connection().nativeSQL(sql)).isEqualTo(sql);
        }
        db.expect(
                "CREATE TABLE #t (id int) INSERT #t SELECT id FROM dw.customer (NOLOCK) SELECT id FROM #t",
                "1",
                "2",
                "3");
        assertThat(db.connection()
                        .nativeSQL("WITH groups_2 AS (SELECT 1 AS id) SELECT * FROM groups_2 SELECT * FROM groups_2"))
                .startsWith("WITH groups_2 AS (SELECT 1 AS id) SELECT * FROM groups_2 SELECT * FROM (");
    }

    @EngineTest(needs = Capability.EXPLICIT_RECURSION)
    void aCommonTableStillReadsTheTableThatItHides(Db db) throws Exception {
        open(db);
        db.expect("WITH groups_2 AS (SELECT id + 10 AS id FROM groups_2) SELECT id FROM groups_2", "11", "12");
    }

    @EngineTest
    void whileTheCatalogIsBrokenAnOldNameFailsAndOtherSqlRuns(Db db) throws Exception {
        open(db);
        db.expect("SELECT COUNT(*) FROM dw.customer", "3");
        db.catalog("objects: [");
        db.refuses("SELECT * FROM dw.customer", "dlproxy.yaml:", "not valid YAML");
        db.expect("SELECT COUNT(*) FROM psa.customer", "4");
    }

    @EngineTest
    void aColumnNeverComesToMeanAnotherTablesOfTheSameName(Db db) throws Exception {
        open(db);
        db.refuses(
                "SELECT id FROM dw.customer WHERE EXISTS (SELECT 1 FROM psa.customer WHERE psa.customer.id = dw.customer.id + 2)",
                "Give one of the two an alias");
        db.expect(
                "SELECT id FROM dw.customer WHERE EXISTS (SELECT 1 FROM psa.customer p WHERE p.id = dw.customer.id + 2)",
                "1");

        db.expect(
                "SELECT id FROM psa.customer WHERE EXISTS (SELECT 1 FROM dw.customer WHERE id = psa.customer.id + 1 AND psa.customer.id = 1)",
                "1");
    }
}
