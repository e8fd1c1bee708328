package io.dlproxy.tck;

import static io.dlproxy.tck.OldNamesTest.open;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.postgresql.PGConnection;

/** Each way of reading an old name gives the virtual object's rows 1, 2 and 3 or is refused. The frozen table has 99. */
class OldNameFormsTest {
    private static void expectVirtual(Db db, String... queries) throws Exception {
        for (String query : queries) {
            assertThat(db.rows(query))
                    .as(query)
                    .map(row -> row.split("\\|", -1)[0])
                    .containsExactlyInAnyOrder("1", "2", "3");
        }
    }

    private static void expectRewritten(Db db, String... statements) throws Exception {
        for (String sql : statements) {
            assertThat(db.connection().nativeSQL(sql)).as(sql).containsPattern("psa.\\..customer");
        }
    }

    private static void expectUntouched(Db db, String... statements) throws Exception {
        for (String sql : statements) {
            assertThat(db.connection().nativeSQL(sql)).isEqualTo(sql);
        }
    }

    @EngineTest(needs = Capability.TABLE_SHORTHAND)
    void shorthands(Db db) throws Exception {
        open(db);
        expectVirtual(
                db,
                "TABLE dw.customer",
                "TABLE dlproxy.psa_current_customer",
                "TABLE ONLY dw.customer ORDER BY id",
                "SELECT id FROM (TABLE dw.customer) t",
                "WITH c AS (TABLE dw.customer) TABLE c",
                "TABLE dw.customer UNION TABLE dw.customer",
                "SELECT id FROM ONLY dw.customer",
                "SELECT c.id FROM ONLY (dw.customer) c",
                "SELECT c.id FROM dw.customer * c",
                "SELECT customer.id FROM (SELECT 1) one JOIN ONLY dw.customer ON true");
        db.query("SELECT name FROM ONLY dw.customer WHERE id = ?", 3).containsExactly("c");
        expectUntouched(db, "DROP TABLE dw.customer", "LOCK TABLE dw.customer", "TRUNCATE TABLE dw.customer");
        expectUntouched(db, "GRANT SELECT ON TABLE dw.customer TO x", "DELETE FROM ONLY dw.customer");
    }

    @EngineTest(needs = {Capability.CREATE_TABLE_AS, Capability.TABLE_SHORTHAND})
    void aTableIsFilledFromTheVirtualObject(Db db) throws Exception {
        open(db);
        db.run(
                "CREATE TABLE dw.a AS SELECT id FROM dw.customer",
                "CREATE TEMP TABLE b AS TABLE dw.customer",
                "CREATE TABLE dw.c AS SELECT * FROM dw.customer WHERE false",
                "INSERT INTO dw.c TABLE dw.customer");
        expectVirtual(db, "TABLE dw.a", "TABLE b", "TABLE dw.c");
    }

    @EngineTest(needs = Capability.SELECT_INTO)
    void selectInto(Db db) throws Exception {
        open(db);
        db.run("SELECT id INTO dw.copied FROM dw.customer");
        expectVirtual(db, "SELECT id FROM dw.copied");
    }

    @EngineTest(needs = Capability.KEYWORDS_AS_ALIASES)
    void wordsThatOnlyLookLikeSyntax(Db db) throws Exception {
        open(db);
        expectVirtual(
                db,
                "SELECT id, 1 AS delete FROM dw.customer",
                "SELECT id, 1 AS fetch FROM dw.customer",
                "SELECT id, alter FROM (SELECT 1 AS alter) a, dw.customer");
        expectRewritten(db, "SELECT now()::timestamp with time zone, customer AS c FROM dw.customer");
    }

    @EngineTest(Engine.DUCKDB)
    void duckDbsOwnForms(Db db) throws Exception {
        open(db);
        db.run("USE dw", "CREATE TABLE main.groups_2 AS SELECT 99 AS id");
        expectVirtual(
                db,
                "FROM dw.customer",
                "FROM customer SELECT id",
                "FROM 'customer'",
                "SELECT c.id FROM c: dw.customer",
                "SELECT id FROM (PIVOT_WIDER dw.customer ON name IN ('a') USING count(*) GROUP BY id)");
        db.expect("SELECT max FROM (SUMMARIZE dw.customer) WHERE column_name = 'id'", "3");
        db.refuses("FROM query_table('dw.customer')", "dw.customer is an old name");
        db.refuses("FROM query('FROM dw.customer')", "dw.customer is an old name");
        db.run("USE main");
        db.expect("SELECT id FROM tck.groups_2", "1", "2");

        Path file = db.folder.resolve("ids.csv");
        db.run("COPY dw.customer (id) TO '" + file + "' (HEADER false)");
        assertThat(Files.readAllLines(file)).containsExactlyInAnyOrder("1", "2", "3");
        db.run("COPY dw.customer TO '" + file + "'");
        expectVirtual(db, "FROM '" + file + "'");
        expectUntouched(db, "COPY dw.customer (id) FROM 'groups_2'");
    }

    @EngineTest(Engine.POSTGRESQL)
    void postgreSqlsOwnForms(Db db) throws Exception {
        open(db);
        String copy = db.connection().nativeSQL("COPY dw.customer (id) TO STDOUT");
        StringWriter copied = new StringWriter();
        db.connection().unwrap(PGConnection.class).getCopyAPI().copyOut(copy, copied);
        assertThat(copied.toString().lines()).containsExactlyInAnyOrder("1", "2", "3");
        for (String sql : List.of(
                "CREATE MATERIALIZED VIEW dw.m AS SELECT * FROM dw.customer",
                "DO $$ BEGIN PERFORM 1 FROM dw.customer; END $$",
                "DO LANGUAGE plpgsql $$ BEGIN EXECUTE 'TABLE dw.customer'; END $$",
                "SELECT query_to_xml('SELECT * FROM dw.customer', true, true, '')",
                "SELECT table_to_xml('dw.customer', true, true, '')")) {
            db.refuses(sql, "dw.customer is an old name");
        }
        expectUntouched(db, "DO $$ BEGIN IF true THEN DELETE FROM dw.customer; END IF; END $$");
        expectRewritten(
                db,
                "CREATE FUNCTION f() RETURNS int BEGIN ATOMIC SELECT 1; END; SELECT * FROM dw.customer",
                "DECLARE c CURSOR FOR TABLE dw.customer");
    }

    @EngineTest(Engine.SQLSERVER)
    void transactSqlsOwnForms(Db db) throws Exception {
        open(db);
        expectVirtual(db, "SELECT id FROM .dw.customer");
        db.refuses("SELECT id FROM dw.customer (READPAST)", "the hint READPAST");
        for (String sql : List.of(
                "EXEC('SELECT * FROM dw.customer')",
                "EXEC sys.sp_executesql N'SELECT * FROM dw.customer'",
                "DECLARE @q nvarchar(99) = 'SELECT * FROM dw.customer' EXECUTE(@q)")) {
            db.refuses(sql, "dw.customer is an old name");
        }
        expectRewritten(
                db,
                "REVOKE SELECT ON dw.t FROM u SELECT * FROM dw.customer",
                "GRANT CREATE VIEW TO u SELECT * FROM dw.customer",
                "UPDATE lda.customer SET name = c.name FROM dw.customer c WHERE c.id = lda.customer.id");
        expectUntouched(
                db,
                "SELECT 'SELECT * FROM dw.customer'",
                "EXEC('DELETE FROM dw.customer')",
                "SET NOCOUNT ON UPDATE c SET name = 'x' FROM dw.customer c");
    }
}
