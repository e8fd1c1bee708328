package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;

class DeletedKeysTest {
    @EngineTest
    void liveKeysThatLeftTheSourceComeOutOnce(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.p (id int)",
                "CREATE TABLE dw.p (person_key int, is_deleted char(1))",
                "CREATE TABLE dw.second (id int)");
        db.objects(
                "p: {key: [id], source: src.p, warehouse: [{table: dw.p, key: [person_key], deletedFlag: is_deleted, keep: [-1]}, {table: dw.second}]}");
        db.insert("src.p", row(1), row(1), row(9));
        db.insert(
                "dw.p", row(-1, "N"), row(1, "N"), row(2, "N"), row(2, "N"), row(3, "Y"), row(4, null), row(null, "N"));
        db.insert("dw.second", row(7));
        db.expect("SELECT id FROM DELETED_KEYS(p)", "2", "4");
        db.insert("src.p", row((Object) null));
        db.refuses("SELECT * FROM DELETED_KEYS(p)", "key (id=NULL)");
    }

    @EngineTest
    void compositeStringKeysCompareAsTheWarehouseDoes(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.p (region varchar(10) NOT NULL, nr int NOT NULL)",
                "CREATE TABLE dw.p (region #loose NOT NULL, nr bigint NOT NULL, gone #bool, PRIMARY KEY (region, nr))");
        db.objects(
                "p: {key: [region, nr], source: src.p, warehouse: {table: dw.p, deletedFlag: gone, keep: [[\"n'a\", 0]]}}");
        db.insert("src.p", row("a-b", 1), row("ab", 1), row("Z", 1), row("é", 1));
        db.insert(
                "dw.p",
                row("a-b", 1, "0"),
                row("ab", 1, "0"),
                row("z", 1, "0"),
                row("é", 1, "0"),
                row("ab", 2, "0"),
                row("ab", 3, "1"),
                row("n'a", 0, "0"));
        db.expect("SELECT * FROM DELETED_KEYS(p)", "ab|2");
    }
}
