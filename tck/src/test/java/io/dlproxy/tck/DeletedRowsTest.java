package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.stream.IntStream;

/** MARK_DELETED and ARCHIVE_DELETED, on one server and across two. */
class DeletedRowsTest {
    @EngineTest
    void rowsAreFlaggedUnflaggedAndArchived(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.p (id int)",
                "CREATE TABLE dw.a (id int, gone char(1))",
                "CREATE TABLE dw.b (nr int, gone #bool)",
                "CREATE TABLE dw.c (id int, name #text)",
                "CREATE TABLE dw.old (name #text, id int, remark #text)");
        db.objects(
                "p: {key: [id], source: src.p, warehouse: [{table: dw.a, deletedFlag: gone}, {table: dw.b, key: [nr], deletedFlag: gone},"
                        + " {table: dw.c, archive: dw.old, keep: [-1]}]}");
        db.insert("src.p", row(1), row(2));
        db.insert("dw.a", row(1, "N"), row(2, "Y"), row(3, "N"), row(3, null), row(4, "Y"));
        db.insert("dw.b", row(1, "0"), row(2, "0"), row(3, "0"));
        db.insert("dw.c", row(-1, "unknown"), row(1, "a"), row(3, "c"), row(3, "C"));
        db.call("MARK_DELETED(p)", "0|1|3");
        db.call("MARK_DELETED(p)", "0|0|0");
        db.expect("SELECT * FROM dw.a", "1|N", "2|N", "3|Y", "3|Y", "4|Y");
        db.expect("SELECT * FROM dw.b", "1|false", "2|false", "3|true");
        db.call("ARCHIVE_DELETED(p)", "0|0|2");
        db.expect("SELECT * FROM dw.c", "-1|unknown", "1|a");
        db.expect("SELECT id, name FROM dw.old", "3|c", "3|C");

        db.run("DELETE FROM src.p");
        db.refuses("CALL dlproxy.MARK_DELETED(p)", "2 of the 2 live keys", "force");
        db.refuses("CALL dlproxy.ARCHIVE_DELETED(p)", "1 of the 1 live keys");
        db.run("ALTER TABLE dw.c ADD extra int");
        db.refuses("CALL dlproxy.ARCHIVE_DELETED(p, force => true)", "lacks the column extra");
        db.call("MARK_DELETED(p, force => true)", "0|0|4");
    }

    @EngineTest
    void aKeyThatTheSourceTakesForTheSameIsNotDeleted(Db db) throws Exception {
        db.run("CREATE TABLE src.p (id #loose)", "CREATE TABLE dw.p (id #cased)");
        db.objects("p: {key: [id], source: src.p, warehouse: dw.p}");
        db.insert("src.p", row("ABC"));
        db.insert("dw.p", row("abc"), row("x"));
        db.expect("SELECT * FROM DELETED_KEYS(p)", "x");
    }

    /** The other server is a second database of this engine, and then a DuckDB file, each on a connection of its own. */
    @EngineTest
    void keysAreComparedAcrossServersHoweverEachSortsThem(Db db) throws Exception {
        db.run("CREATE TABLE dw.p (code #loose, nr int, gone char(1))");
        for (String url : List.of(
                db.database("dlproxy_crm_" + System.nanoTime(), ""), "jdbc:duckdb:" + db.folder.resolve("crm.db"))) {
            Connection crm = db.connect(url);
            String n = url.contains("sqlserver") ? "N" : "";
            db.run(
                    crm,
                    "CREATE TABLE person (code " + n + "char(6), nr bigint)",
                    "INSERT INTO person VALUES ('a-b', 1), ('ab', 1), ('Z', 1), (" + n
                            + "'é', 1), ('back', 1), ('new', 1), ('ab', 1)");
            db.run("DELETE FROM dw.p");
            db.insert(
                    "dw.p",
                    row("ab", 1, "N"),
                    row("a-b", 1, "N"),
                    row("z", 1, "N"),
                    row("Z", 1, "N"),
                    row("é", 1, "N"),
                    row("ab", 2, "N"),
                    row("back", 1, "Y"));
            crm.close();
            db.catalog(
                    "connections:\n  crm: {url: '" + url
                            + "'}\n  shut: {url: x, password: '${env:DLPROXY_UNSET}'}\nobjects:\n"
                            + "  p: {key: [code, nr], source: {connection: crm, table: person}, warehouse: {table: dw.p, deletedFlag: gone}}\n"
                            + "  q: {key: [code, nr], source: {connection: shut, table: person}, warehouse: {table: dw.p, deletedFlag: gone}}\n");
            db.expect("SELECT * FROM DELETED_KEYS(p)", "ab|2");
            db.refuses("SELECT COUNT(*) FROM DELETED_KEYS(p)", "another server");
            db.refuses("CALL dlproxy.MARK_DELETED(q)", "DLPROXY_UNSET is not set");
            db.call("MARK_DELETED(p)", "0|1|1");
            db.expect("SELECT code, nr FROM dw.p WHERE gone = 'Y'", "ab|2");
        }
    }

    @EngineTest
    void manyKeysCrossServersAndTheSourcesCollationCounts(Db db) throws Exception {
        String url = "jdbc:duckdb:" + db.folder.resolve("crm.db");
        try (Connection crm = DriverManager.getConnection(url)) {
            db.run(
                    crm,
                    "CREATE TABLE numbers AS SELECT range AS id FROM range(2000000) WHERE range % 3 <> 0",
                    "CREATE TABLE words (id varchar COLLATE nocase); INSERT INTO words VALUES ('ABC'), ('D')",
                    "CREATE TABLE broken AS SELECT NULL::int AS id");
        }
        db.run(
                "CREATE TABLE dw.numbers (id int)",
                "CREATE TABLE dw.old (id int)",
                "CREATE TABLE dw.words (id varchar(9)"
                        + (db.is(Engine.SQLSERVER) ? " COLLATE Latin1_General_CS_AS)" : ")"));
        db.insertAll(
                "dw.numbers", IntStream.range(0, 3000).mapToObj(id -> row(id)).toList());
        db.insert("dw.words", row("abc"), row("x"));
        db.catalog("connections: {crm: {url: '" + url + "'}}\nobjects:\n"
                + "  n: {key: [id], source: {connection: crm, table: numbers}, warehouse: {table: dw.numbers, archive: dw.old}}\n"
                + "  b: {key: [id], source: {connection: crm, table: broken}, warehouse: {table: dw.numbers, archive: dw.old}}\n"
                + "  w: {key: [id], source: {connection: crm, table: words}, warehouse: dw.words}\n");
        db.refuses("CALL dlproxy.ARCHIVE_DELETED(b, force => true)", "(id=NULL)");
        db.call("ARCHIVE_DELETED(n)", "0|0|1000");
        db.expect("SELECT COUNT(*), SUM(id % 3) FROM dw.old", "1000|0");
        db.expect("SELECT * FROM DELETED_KEYS(w)", "x");
    }
}
