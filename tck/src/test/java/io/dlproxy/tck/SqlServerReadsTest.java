package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.table.Index;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.catalog.yaml.CatalogFile;
import io.dlproxy.rewriter.Rewriter;
import io.dlproxy.rewriter.dialect.sqlserver.SqlServer;
import io.dlproxy.rewriter.dialect.sqlserver.SqlServerTypes;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Serverless;
import io.dlproxy.tck.model.Model;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads that suit SQL Server's own ways, each held by the T-SQL and on a server. */
class SqlServerReadsTest {
    private static final String SQL_COLLATION = "SQL_Latin1_General_CP1_CI_AS";
    private static final String FENCE = "TOP (" + (1L << 60) + ")";

    /** Each table's name says what is special about it. */
    private static final Definitions TABLES = new Serverless() {
        @Override
        public Optional<Table> table(TableName name) {
            String collation = name.name().equals("windows") ? "Latin1_General_CI_AS" : SQL_COLLATION;
            Column code = column("code", "varchar", collation);
            Column inscribed = column("inscription_timestamp", "datetime2", null);
            List<Column> columns = new ArrayList<>(List.of(code, column("v", "int", null)));
            boolean psa = name.schema().equals("psa");
            if (psa) {
                columns.addAll(List.of(inscribed, column("change_data_indicator", "char", collation)));
            }
            Index key = new Index(
                    psa ? List.of(code, inscribed) : List.of(code),
                    true,
                    true,
                    !name.name().equals("columnstore"));
            return Optional.of(
                    new Table(name, columns, List.of(key), name.name().equals("indexed_view")));
        }

        @Override
        public boolean exists(TableName name) {
            return false;
        }
    };

    @TempDir
    Path folder;

    private static Column column(String name, String type, String collation) {
        return new Column(name, SqlServerTypes.of(type, 8, 10, 0, collation), false, Column.Filling.INSERTED);
    }

    private String text(String rows) throws Exception {
        Path catalog = Files.writeString(folder.resolve("catalog.yaml"), """
                objects:
                  plain: {source: src.plain, psa: psa.plain}
                  viewed: {source: src.indexed_view, psa: psa.plain}
                  windows: {psa: psa.windows}
                  columnstore: {psa: psa.columnstore}
                """);
        return new Rewriter(new SqlServer(), TABLES, definitions -> CatalogFile.read(catalog.toString()))
                .rewrite("SELECT * FROM " + rows)
                .sql();
    }

    @Test
    void aVarcharKeyIsAlsoComparedAsVarcharWhereOnlyThatSeeks() throws Exception {
        for (String value : List.of("?", "N'a'", "@code")) {
            assertThat(text("PSA_CURRENT(plain) WHERE code = " + value))
                    .contains("psa.[code] = " + value, "psa.[code] LIKE ", "AS varchar(900)");
        }
        assertThat(text("PSA_CURRENT(plain) WHERE code = 'a'"))
                .contains("psa.[code] = 'a'")
                .doesNotContain("LIKE");
        assertThat(text("PSA_CURRENT(windows) WHERE code = ?"))
                .contains("psa.[code] = ?")
                .doesNotContain("LIKE");
    }

    @EngineTest(Engine.SQLSERVER)
    void aParameterMatchesTheKeysThatItMatchesInTheTable(Db db) throws Exception {
        db.psa("t", "code", "code varchar(20) COLLATE " + SQL_COLLATION + " NOT NULL");
        List<String> codes = List.of("a", "ab", "a_b", "a%", "[a]", "a!b", "A-1 b", "é", "straße", "æon", "");
        db.insertAll(
                "psa.t",
                codes.stream().map(code -> row(code, "2024-01-01", "C")).toList());
        for (Object value : Model.concat(codes, List.of("AB  ", "strasse", "aeon", "ａ", "none"))) {
            db.query("SELECT code FROM PSA_CURRENT(t) WHERE code = ?", value)
                    .containsExactlyInAnyOrderElementsOf(db.rows("SELECT code FROM psa.t WHERE code = ?", value));
        }
        db.query("SELECT code FROM PSA_CURRENT(t) WHERE code IN (?, N'a_b')", "AB")
                .containsExactlyInAnyOrder("ab", "a_b");
        db.run("DELETE FROM psa.t");
        db.insert("psa.t", row("007", "2024-01-01", "C"));
        db.notOnBabelfish("does not compare text with a number as a number");
        db.query("SELECT code FROM PSA_CURRENT(t) WHERE code = ?", 7).containsExactly("007");
    }

    @EngineTest(Engine.SQLSERVER)
    void anNvarcharParameterSeeksAVarcharKey(Db db) throws Exception {
        db.notOnBabelfish("plans as PostgreSQL does");
        db.psa("t", "code", "code varchar(20) COLLATE " + SQL_COLLATION + " NOT NULL");
        db.insertAll(
                "psa.t",
                IntStream.range(0, 20_000)
                        .mapToObj(i -> row("CU-" + i, "2024-01-01", "C"))
                        .toList());
        String sql = "SELECT code FROM PSA_CURRENT(t) WHERE code = ?";
        db.query(sql, "CU-12345").containsExactly("CU-12345");
        db.expect(
                "SELECT SUM(user_scans) FROM sys.dm_db_index_usage_stats WHERE database_id = DB_ID() AND object_id = OBJECT_ID('psa.t')",
                "0");
    }

    @Test
    void anIndexedViewIsFencedAndAColumnstoreGetsAWindow() throws Exception {
        assertThat(text("LDA_DELTA(viewed)")).contains(FENCE);
        assertThat(text("LDA_DELTA(plain)")).doesNotContain(FENCE);
        assertThat(text("PSA_CURRENT(columnstore)")).contains("ROW_NUMBER()").doesNotContain("APPLY");
        assertThat(text("PSA_CURRENT(plain)")).contains("CROSS APPLY");
    }

    @EngineTest(Engine.SQLSERVER)
    void noCheckMeetsARowThatAnIndexedViewLeavesOut(Db db) throws Exception {
        db.notOnBabelfish("has no indexed views");
        db.psa("t", "id", "id int NOT NULL, v int");
        db.run(
                "CREATE TABLE src.all_rows (id int, v varchar(10), wanted int)",
                "CREATE VIEW src.t WITH SCHEMABINDING AS SELECT id, v FROM src.all_rows WHERE wanted = 1",
                "CREATE UNIQUE CLUSTERED INDEX by_id ON src.t (id)");
        db.insert("src.all_rows", row(1, "5", 1), row(null, "no number", 0));
        db.objects("t: {source: src.t, psa: psa.t}");
        assertThat(db.connection().nativeSQL("SELECT * FROM LDA_DELTA(t)")).contains(FENCE);
        db.expect("SELECT id, v FROM LDA_DELTA(t)", "1|5");
        db.run("DROP VIEW src.t");
    }

    @EngineTest(Engine.SQLSERVER)
    void aClusteredColumnstoreIsReadInOnePass(Db db) throws Exception {
        db.notOnBabelfish("has no columnstore indexes");
        db.run(
                "CREATE TABLE psa.t (id int NOT NULL, v int, " + Db.TECHNICAL
                        + ", PRIMARY KEY NONCLUSTERED (id, inscription_timestamp))",
                "CREATE CLUSTERED COLUMNSTORE INDEX columns ON psa.t");
        db.insert("psa.t", row(1, 1, "2024-01-01", "C"), row(1, 2, "2024-01-02", "C"));
        assertThat(PlanningTest.choices(db, "SELECT v FROM PSA_CURRENT(t)")).contains("a window over all rows");
        db.expect("SELECT v FROM PSA_CURRENT(t)", "2");
    }

    @Test
    void aDeltaKeepsOneRowForEachKey() throws Exception {
        assertThat(text("LDA_DELTA(plain)"))
                .contains(
                        "ROW_NUMBER() OVER (PARTITION BY delta.[code] ORDER BY delta.[dlproxy_kind])",
                        "ranked.[place] <= 1");
    }

    /** Each reading of the view finds the row or not, by chance, as if another program were writing. */
    @EngineTest(Engine.SQLSERVER)
    void aKeyIsNeverBothChangedAndDeleted(Db db) throws Exception {
        db.psa("t", "id", "id int NOT NULL, v int");
        db.run(
                "CREATE TABLE src.all_rows (id int NOT NULL, v int)",
                "CREATE VIEW src.t AS SELECT id, v FROM src.all_rows WHERE LEFT(CAST(NEWID() AS varchar(36)), 1) < '8'");
        db.insert("src.all_rows", row(1, 2));
        db.insert("psa.t", row(1, 1, "2024-01-01", "C"));
        db.objects("t: {source: src.t, psa: psa.t}");
        Set<List<String>> deltas = new HashSet<>();
        for (int i = 0; i < 60; i++) {
            try {
                deltas.add(db.rows("SELECT change_data_indicator FROM LDA_DELTA(t)"));
            } catch (SQLException vanished) {
                assertThat(vanished.getMessage()).contains("changed while it was read");
            }
        }
        assertThat(deltas).contains(List.of("C"), List.of("D")).allMatch(rows -> rows.size() <= 1);
    }
}
