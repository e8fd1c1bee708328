package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import java.sql.Connection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Names of any spelling, and the ways to find tables. */
class NamesTest {
    private static void namesWork(Db db, String table, List<String> columns) throws Exception {
        String quoted = db.engine.quote(table);
        String definition =
                columns.stream().map(name -> db.engine.quote(name) + " int").collect(joining(", "));
        db.run(
                "CREATE TABLE src." + quoted + " (" + definition + ")",
                "CREATE TABLE psa." + quoted + " (" + definition + ", " + Db.TECHNICAL + ")");
        db.catalog("""
                objects:
                  "it's; --":
                    key:
                      - >-
                        %s
                    source: >-
                      src.%s
                    psa: >-
                      psa.%2$s
                """.formatted(columns.get(0), quoted));
        db.insert("src." + quoted, Collections.nCopies(columns.size(), 1));
        db.expect("SELECT * FROM LDA_DELTA('it''s; --')", "1|".repeat(columns.size()) + "C");
        assertThat(db.labels("PSA_HISTORY(" + db.engine.quote("it's; --") + ")"))
                .startsWith(columns.toArray(String[]::new));
    }

    @EngineTest
    void spacesQuotesAndReservedWordsStayNames(Db db) throws Exception {
        namesWork(
                db,
                "order lines",
                List.of(
                        "the 'key'",
                        "select",
                        "a.b",
                        "what?",
                        "{x}",
                        "copy",
                        "starts",
                        "place",
                        "größe",
                        "x".repeat(63)));
    }

    @EngineTest
    void closingQuotesStayNames(Db db) throws Exception {
        db.notOnBabelfish("cannot parse ]] in a name");
        namesWork(db, "a]b\"c", List.of("k]\"; drop table x --", "v]]"));
    }

    @EngineTest(Engine.SQLSERVER)
    void tablesAreFoundThoughTheUrlSendsParametersInACodePage(Db db) throws Exception {
        String name = "倉庫_" + Long.toHexString(System.nanoTime() & 0xffffff);
        try (Connection other = db.connect(db.database(name, ""))) {
            db.run(other, "CREATE TABLE t (id int)", "INSERT INTO t VALUES (1)");
        }
        db.psa("t", "id", "id int NOT NULL");
        db.objects("t: {source: " + name + ".dbo.t, psa: psa.t}");
        Connection narrow = db.connect(db.url(db.realUrl() + ";sendStringParametersAsUnicode=false"));
        assertThat(Rows.of(narrow.createStatement().executeQuery("SELECT * FROM LDA_DELTA(t)")))
                .containsExactly("1|C");
    }

    @EngineTest(needs = Capability.CROSS_DATABASE_READS)
    void tablesMayLieInOtherDatabases(Db db) throws Exception {
        String name = "150_Staging_" + Long.toHexString(System.nanoTime() & 0xffffff);
        Connection other = db.connect(db.database(name, ""));
        db.run(
                other,
                "CREATE SCHEMA landing",
                "CREATE TABLE landing.t (id int, v #text)",
                "INSERT INTO landing.t VALUES (1, 'x')");
        other.close();
        db.psa("t", "id", "id int NOT NULL, v #text");
        db.objects("t: {source: " + name + ".landing.t, psa: psa.t}", "lost: {psa: nowhere.psa.t}");
        db.attach(name);
        db.expect("SELECT * FROM LDA_DELTA(t)", "1|x|C");
        db.refuses("SELECT * FROM PSA_CURRENT(lost)", "no table or view nowhere.psa.t");
    }

    @EngineTest
    void theCatalogMaySpellNamesInAnotherCase(Db db) throws Exception {
        String table = db.engine.quote("Customer");
        db.run("CREATE TABLE psa." + table + " (" + db.engine.quote("CustomerId") + " int, "
                + Db.TECHNICAL.toUpperCase(Locale.ROOT).replace("#TS", "#ts") + ")");
        db.insert("psa." + table, row(1, "2024-01-01", "C"));
        db.objects("Customer: {key: [CUSTOMERID], psa: PSA.customer}");
        db.expect("SELECT * FROM psa_current(CUSTOMER)", "1|2024-01-01|C");
    }

    @EngineTest(needs = Capability.CASE_SENSITIVE_NAMES)
    void aCaseSensitiveDatabaseTellsItsNamesApart(Db db) throws Exception {
        db.notOnBabelfish("has no case-sensitive databases");
        db.objects("t: {key: [Id], psa: Stage.T}");
        String url = db.database(
                "dlproxy_cs_" + System.nanoTime(), db.is(Engine.SQLSERVER) ? " COLLATE Latin1_General_CS_AS" : "");
        Connection connection = db.connect(db.url(url));
        db.run(
                connection,
                "CREATE SCHEMA \"Stage\"",
                "CREATE TABLE \"Stage\".\"t\" (other int)",
                "CREATE TABLE \"Stage\".\"T\" (\"id\" int, \"Id\" int, " + Db.TECHNICAL + ")",
                "INSERT INTO \"Stage\".\"T\" VALUES (1, 5, '2024-01-01', 'C'), (2, 5, '2024-01-02', 'C')");
        assertThat(Rows.of(connection, "SELECT x.\"id\", x.\"Id\" FROM PSA_CURRENT(t) x"))
                .containsExactly("2|5");
    }

    @EngineTest
    void withoutACatalogTablesAreFoundByTheirPrimaryKey(Db db) throws Exception {
        db.psa("customer", "id", "id int NOT NULL");
        db.psa("twin", "id", "id int NOT NULL");
        db.run(
                "CREATE TABLE lda.twin (id int NOT NULL, " + Db.TECHNICAL
                        + ", PRIMARY KEY (id, inscription_timestamp))",
                "CREATE TABLE psa.plain (id int PRIMARY KEY)");
        db.insert("psa.customer", row(1, "2024-01-01", "C"), row(1, "2024-01-02", "C"));
        db.expect("SELECT * FROM PSA_CURRENT(customer)", "1|2024-01-02|C");
        db.expect("SELECT COUNT(*) FROM dlproxy.psa_history_customer", "2");
        db.refuses("SELECT * FROM PSA_CURRENT(plain)", "no object 'plain'", "dlproxy.catalog");
        db.refuses("SELECT * FROM PSA_CURRENT(twin)", "lda.twin", "psa.twin");
        db.expect("SELECT * FROM PSA_CURRENT('psa.twin')");
        db.refuses("SELECT * FROM LDA_DELTA(customer)", "`source: src.customer`");
    }

    @EngineTest
    void aRealObjectOfTheSameNameWins(Db db) throws Exception {
        db.psa("customer", "id", "id int NOT NULL");
        db.expect("SELECT * FROM dlproxy.psa_current_customer");
        db.schema("dlproxy");
        db.run(
                "CREATE VIEW dlproxy.psa_current_customer AS SELECT 42 AS real_one",
                "CREATE TABLE psa_history (customer int)",
                "INSERT INTO psa_history (customer) VALUES (7)");
        db.expect("SELECT * FROM dlproxy.psa_current_customer", "42");
        db.expect("SELECT * FROM psa_history", "7");
        db.run("DROP TABLE psa_history");
    }

    @EngineTest
    void columnsCanBeRenamedAndIgnored(Db db) throws Exception {
        db.run("CREATE TABLE src.t (nr int, label #text, noise int)");
        db.psa("t", "id", "id int NOT NULL, name #text, record_source #text");
        db.objects("t: {source: src.t, psa: psa.t, columns: {id: nr, name: label}, ignore: [noise, record_source]}");
        db.insert("src.t", row(1, "x", 1), row(1, "x", 2));
        db.expect("SELECT id, name FROM LDA_DELTA(t)", "1|x");
    }
}
