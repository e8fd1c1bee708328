package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import java.util.List;

/** What SQL Server documents of its types. Where Babelfish differs, the T-SQL that is sent is held instead. */
class SqlServerTypesTest {
    @EngineTest(Engine.SQLSERVER)
    void aViewOverAWidenedTableCutsNothing(Db db) throws Exception {
        db.notOnBabelfish("lacks sys.dm_exec_describe_first_result_set, and widens no column under a view");
        db.run(
                "CREATE TABLE src.base (id int, v varchar(3))",
                "CREATE VIEW src.t AS SELECT id, v FROM src.base",
                "ALTER TABLE src.base ALTER COLUMN v varchar(10)");
        db.psa("t", "id", "id int NOT NULL, v nvarchar(5)");
        db.objects("t: {source: src.t, psa: psa.t}");
        db.insert("src.base", row(1, "abcdefg"));
        db.expect("SELECT v FROM LDA_DELTA(t)", "abcdefg");
        db.refuses("CALL dlproxy.LOAD(t)", "abcdefg does not fit");
    }

    @EngineTest(Engine.SQLSERVER)
    void aColumnThatTrimsBlanksMakesNoRerunAppend(Db db) throws Exception {
        db.notOnBabelfish("has no ANSI_PADDING OFF");
        db.run("CREATE TABLE src.t (id int, v varchar(10))", "SET ANSI_PADDING OFF");
        db.psa("t", "id", "id int NOT NULL, v varchar(10)");
        db.objects("t: {source: src.t, psa: psa.t}");
        db.insert("src.t", row(1, "a "));
        db.call("LOAD(t)", "1|0|0");
        db.call("LOAD(t)", "0|0|0");
    }

    @EngineTest(Engine.SQLSERVER)
    void ddlBoundsAKeyToWhatAnIndexTakes(Db db) throws Exception {
        db.run("CREATE TABLE src.t (a nvarchar(max), b varchar(10))", "CREATE TABLE src.x (a xml)");
        db.objects("t: {key: [a, b], source: src.t, psa: psa.t}", "x: {key: [a], source: src.x, psa: psa.x}");
        CommandLineTest.Outcome ddl = CommandLineTest.dlproxy("ddl", "--apply", "--url", db.url());
        assertThat(ddl.out()).contains("[a] nvarchar(437)", "[b] varchar(10)");
        assertThat(ddl.err()).contains("no index can hold the key [a, ");
        db.insert("src.t", row("x".repeat(437), "b"));
        db.call("LOAD(t)", "1|0|0");
        db.insert("src.t", row("x".repeat(438), "b"));
        db.refuses("CALL dlproxy.LOAD(t)", "does not fit psa.t.a nvarchar(437)");
    }

    @EngineTest(Engine.SQLSERVER)
    void anImageIsHashedAsBytes(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int, v image)");
        db.psa("t", "id", "id int NOT NULL, v image, checksum #hash");
        db.objects("t: {source: src.t, psa: psa.t, checksumRecipe: vdw}");
        assertThat(db.connection().nativeSQL("SELECT * FROM LDA_DELTA(t)"))
                .containsPattern("CONVERT\\(nvarchar\\(100\\), CAST\\(\\w+\\.\\[v\\w*] AS varbinary\\(max\\)\\)\\)");
        db.notOnBabelfish("takes an image through no temporary table");
        db.insert("src.t", row(1, new byte[] {1, 2}));
        db.call("LOAD(t)", "1|0|0");
        db.call("LOAD(t)", "0|0|0");
    }

    @EngineTest(Engine.SQLSERVER)
    void aVectorIsNoVarbinary(Db db) throws Exception {
        assumeTrue(db.rows("SELECT TYPE_ID('vector')").equals(List.of("255")), "this server has no vector type");
        db.run("CREATE TABLE src.t (id int, v vector(2))");
        db.psa("t", "id", "id int NOT NULL, v vector(2), checksum #hash");
        db.objects("t: {source: src.t, psa: psa.t}");
        db.insert("src.t", row(1, "[1, 2]"));
        db.call("LOAD(t)", "1|0|0");
        db.run("UPDATE src.t SET v = '[1, 3]'");
        db.call("LOAD(t)", "0|1|0");
    }
}
