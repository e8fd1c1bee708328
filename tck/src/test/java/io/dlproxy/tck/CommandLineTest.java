package io.dlproxy.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.cli.Main;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Golden;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineTest {
    record Outcome(int exitCode, String out, String err) {}

    static Outcome dlproxy(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = Main.run(new PrintWriter(out), new PrintWriter(err), arguments);
        return new Outcome(
                exitCode, out.toString().replace("\r\n", "\n"), err.toString().replace("\r\n", "\n"));
    }

    @EngineTest
    void theDemoTellsTheSameStoryOnEveryEngine(Db db) throws Exception {
        Outcome demo = dlproxy("demo", "--url", db.realUrl());
        assertThat(demo.err).isEmpty();
        assertThat(demo.out).isEqualToIgnoringCase(Golden.text("demo.txt", dlproxy("demo").out));
    }

    @EngineTest
    void sqlAndExplainWork(Db db) throws Exception {
        Shop.open(db);
        String sql = "SELECT id, name FROM LDA_DELTA(customer) ORDER BY id";
        String catalog = db.folder.resolve("dlproxy.yaml").toString();
        String sent = db.connection().nativeSQL(sql);
        db.disconnect();
        Outcome explained = dlproxy("explain", "--url", db.realUrl(), "--catalog", catalog, sql);
        assertThat(explained.out).isEqualTo(sent + "\n");
        assertThat(explained.err)
                .startsWith("LDA_DELTA(customer)")
                .containsPattern("(?m)^  LatestRowBy\\w+: chose for ")
                .contains("left out what the statement does not name: category_id, change_data_indicator");
        assertThat(dlproxy("sql", "--url", db.url(), sql).out)
                .isEqualTo("id  name\n--  ----\n 1  A\n 3  c\n 4  d\n(3 rows)\n");
        assertThat(dlproxy("sql", "--url", db.url(), "INSERT INTO src.customer VALUES (4, 'e', 1)"))
                .isEqualTo(new Outcome(0, "", "1 row affected\n"));
        Outcome failure = dlproxy("sql", "--url", db.url(), sql);
        assertThat(failure.exitCode).isEqualTo(1);
        assertThat(failure.err)
                .startsWith("dlproxy: ")
                .contains("(id=4)")
                .endsWith("`key:`.\n")
                .hasLineCount(1);
    }

    @EngineTest
    void ddlAndLoadRunANightAndOneFailureStopsNoOther(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.good (id int, v #text)",
                "CREATE TABLE src.bad (id int)",
                "CREATE TABLE dw.good (id int)",
                "CREATE TABLE dw.thing (nr int, code #text)");
        db.insert("src.good", Db.row(1, "a"), Db.row(2, "b"));
        db.insert("src.bad", Db.row((Object) null));
        db.insert("dw.good", Db.row(1), Db.row(2), Db.row(3));
        db.catalog("""
                objects:
                  bad: {key: [id], source: src.bad, psa: psa.bad}
                  good: {key: [id], source: src.good, landing: lda.good, psa: history.good, warehouse: {table: dw.good, archive: dw.old}}
                entities:
                  thing: {table: dw.thing, staging: lda.thing, id: nr, key: [code]}
                """);
        db.disconnect();
        Outcome printed = dlproxy("ddl", "--url", db.url());
        assertThat(printed.out.split("CREATE TABLE (?![^(]*dlproxy\\W+\\w+\\W+\\()", -1))
                .hasSize(1 + 5);
        assertThat(printed.out).contains("load_log", "landed_good");
        assertThat(dlproxy("ddl", "--apply", "--url", db.url())).isEqualTo(printed);
        assertThat(dlproxy("ddl", "--url", db.url())).isEqualTo(new Outcome(0, "", "No table is missing.\n"));
        assertThat(dlproxy("load", "--dry-run", "good", "--url", db.url()).out)
                .containsPattern("good +LOAD +2 +0 +0 +\\d+ +rolled back");
        assertThat(dlproxy("load", "god", "--url", db.url()).err).contains("Did you mean 'good'?");
        Outcome night = dlproxy("load", "--url", db.url());
        assertThat(night.exitCode).isEqualTo(1);
        assertThat(night.out)
                .containsPattern(
                        "bad +LOAD +failed\ngood +LOAD +2 +0 +0 +\\d+ +loaded\ngood +ARCHIVE_DELETED +0 +0 +1 .*\nthing +NORMALIZE +0");
        assertThat(night.err).startsWith("bad: ").contains("(id=NULL)").hasLineCount(1);
        db.expect(
                "SELECT id, g.status FROM history.good JOIN dlproxy.load_log g ON g.load_id = audit_trail_id",
                "1|done",
                "2|done");
    }

    @Test
    void textStaysTextInEveryFormat() {
        String sql =
                "SELECT 'a\",' || chr(10) AS t, '=1+1' AS t, '+41 31 000' AS p, -1.50 AS n, NULL AS z, '' AS e, true AS b, 'nan'::double AS f, chr(27) AS c";
        assertThat(dlproxy("sql", "--url", "jdbc:duckdb:", "--format", "csv", sql).out)
                .endsWith("\"a\"\",\n\",\"'=1+1\",\"+41 31 000\",\"-1.50\",,\"\",\"true\",\"NaN\",\"\u001b\"\n");
        assertThat(dlproxy("sql", "--url", "jdbc:duckdb:", "--format", "JSON", sql).out)
                .isEqualToIgnoringWhitespace(
                        "[{\"t\":\"a\\\",\\n\",\"t_2\":\"=1+1\",\"p\":\"+41 31 000\",\"n\":-1.50,\"z\":null,\"e\":\"\",\"b\":true,\"f\":\"NaN\",\"c\":\"\\u001b\"}]");
        assertThat(dlproxy("sql", "--url", "jdbc:duckdb:", sql).out).contains("a\",\\x0A", "\\x1B");
    }

    @Test
    void mistakesGetOneMessageWithoutSecrets(@TempDir Path folder) throws IOException {
        assertThat(dlproxy("sql", "SELECT 1").err).contains("--url").hasLineCount(1);
        Outcome misplaced = dlproxy("sql", "SELECT 1", "jdbc:postgresql://localhost/db?password=hunter2");
        assertThat(misplaced.exitCode).isEqualTo(2);
        assertThat(misplaced.err).doesNotContain("hunter2").hasLineCount(1);
        Path mine = Files.writeString(folder.resolve("mine.yaml"), "mine");
        assertThat(dlproxy("demo", "--catalog", mine.toString()).err).contains("would overwrite");
        assertThat(mine).hasContent("mine");
    }
}
