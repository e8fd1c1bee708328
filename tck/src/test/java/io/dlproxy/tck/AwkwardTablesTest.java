package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;

/** Tables and types on which the plain way goes wrong. */
class AwkwardTablesTest {
    @EngineTest
    void rowsThatAViewLeavesOutAreNotChecked(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.raw (id int, v #text, changed #ts, op char(1), kind int)",
                "CREATE TABLE src.wanted (kind int)",
                "INSERT INTO src.wanted VALUES (1), (3), (4), (5), (6)",
                "CREATE VIEW src.t AS SELECT r.id, r.v FROM src.raw r JOIN src.wanted w ON w.kind = r.kind",
                "CREATE VIEW src.f AS SELECT r.id, r.v, r.changed, r.op FROM src.raw r JOIN src.wanted w ON w.kind = r.kind");
        db.insert("src.raw", row(1, "7", "2024-01-01", "I", 1), row(null, "x", null, "?", 2));
        db.psa("t", "id", "id int NOT NULL, v int, source_timestamp #ts");
        db.objects(
                "t: {source: src.t, psa: psa.t}",
                "f: {psa: psa.t, changes: {table: src.f, timestamp: changed, indicator: op}}");
        db.expect("SELECT id, v FROM LDA_DELTA(t)", "1|7");
        db.expect("SELECT id, v FROM LDA_CONDENSED(f)", "1|7");
    }

    @EngineTest
    void anArchiveKeepsEveryDigitAndMayHaveConstraints(Db db) throws Exception {
        String identity = db.is(Engine.SQLSERVER) ? " IDENTITY" : "";
        db.run(
                "CREATE TABLE src.t (id int)",
                "CREATE TABLE dw.t (id int, score float)",
                "CREATE TABLE dw.old (id int" + identity + " CHECK (id > 0), score #text)");
        db.insert("dw.t", row(7, 1.234375));
        db.objects("t: {key: [id], source: src.t, warehouse: {table: dw.t, archive: dw.old}}");
        db.call("ARCHIVE_DELETED(t, force => true)", "0|0|1");
        db.expect("SELECT id FROM dw.old WHERE CAST(score AS float) = 1.234375", "7");
    }

    @EngineTest(Engine.SQLSERVER)
    void aDatetimeTakesMillisecondsAlsoAsAKey(Db db) throws Exception {
        db.run("CREATE TABLE src.t (k datetime2(3), a datetime2(7), b nvarchar(30))");
        db.psa("t", "k", "k datetime NOT NULL, a datetime, b datetime");
        db.insert("src.t", row("2024-03-04T10:00:00.003", "2024-03-04T10:00:00.007", "2024-03-04 10:00:00.003"));
        db.objects("t: {source: src.t, psa: psa.t}");
        db.call("LOAD(t)", "1|0|0");
        db.call("LOAD(t)", "0|0|0");
        db.run("UPDATE src.t SET b = ''");
        db.refuses("CALL dlproxy.LOAD(t)", "does not fit");
    }

    @EngineTest(Engine.SQLSERVER)
    void aRowVersionIsStoredAndHashedAsItsBytes(Db db) throws Exception {
        db.notOnBabelfish("ignores CONVERT's style 2");
        db.run("CREATE TABLE src.t (id int, v rowversion)", "INSERT INTO src.t (id) VALUES (1)");
        db.psa("t", "id", "id int NOT NULL, v binary(8), checksum #hash");
        db.objects("t: {source: src.t, psa: psa.t}");
        db.call("LOAD(t)", "1|0|0");
        db.run("UPDATE src.t SET id = 1");
        db.call("LOAD(t)", "0|1|0");
    }

    @EngineTest
    void aMomentWithAnOffsetCountsInUtcAlsoAsAParameter(Db db) throws Exception {
        db.psa("t", "id", "id int NOT NULL, v #text");
        db.insert("psa.t", row(1, "early", "2024-01-01T09:00:00", "C"), row(1, "late", "2024-01-01T11:00:00", "C"));
        db.setTimeZone(db.connection(), "Asia/Tokyo");
        for (Object moment : List.of(
                OffsetDateTime.parse("2024-01-01T12:00+02:00"),
                "2024-01-01 12:00:00+02:00",
                LocalDateTime.parse("2024-01-01T10:00"),
                Timestamp.valueOf("2024-01-01 10:00:00"))) {
            db.query("SELECT v FROM PSA_AS_OF(t, ?)", moment).as("%s", moment).containsExactly("early");
        }
    }

    @EngineTest(Engine.SQLSERVER)
    void aSnapshotThatWasSetAsTextIsSeen(Db db) throws Exception {
        Shop.open(db);
        db.run("SET TRANSACTION ISOLATION LEVEL SNAPSHOT", "BEGIN TRANSACTION");
        db.refuses("CALL dlproxy.LOAD(customer)", "reads a snapshot");
    }
}
