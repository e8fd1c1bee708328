package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;
import java.sql.SQLException;
import java.util.List;

/** Every procedure refuses bad data under one SQLState, and says which row and column to mend. */
class LoadRefusalsTest {
    private static void expectRefused(Db db, String call, String... fragments) throws SQLException {
        db.refuses("CALL dlproxy." + call, fragments)
                .hasMessageStartingWith("dlproxy: ")
                .hasFieldOrPropertyWithValue("SQLState", "22000");
    }

    /** Each procedure would take the text in {@code v} to a column of this type. */
    private static void open(Db db, String type) throws Exception {
        db.run(
                "CREATE TABLE src.o (id int, v varchar(9))",
                "CREATE TABLE src.keys (id int)",
                "CREATE TABLE lda.o (id int, v varchar(9), " + Db.TECHNICAL + ")",
                "CREATE TABLE psa.o (id int, v " + type + ", " + Db.TECHNICAL + ")",
                "CREATE TABLE dw.o (id int, v varchar(9))",
                "CREATE TABLE dw.old (id int, v " + type + ")",
                "CREATE TABLE dw.e (nr int, id int, v " + type + ")",
                "CREATE TABLE dw.referring (nr int, id int, v_nr int)",
                "CREATE TABLE dw.v (nr int, v " + type + ")");
        db.catalog("""
                objects:
                  o: {key: [id], source: src.o, psa: psa.o}
                  landed: {key: [id], landing: lda.o, psa: psa.o}
                  kept: {key: [id], source: src.keys, maxDeleteShare: 1, warehouse: {table: dw.o, archive: dw.old}}
                entities:
                  e: {table: dw.e, staging: src.o, id: nr, key: [id]}
                  referring: {table: dw.referring, staging: src.o, id: nr, key: [id], references: {v_nr: {entity: v, columns: [v]}}}
                  v: {table: dw.v, id: nr, key: [v], unknown: [0]}
                """);
    }

    private static void expectMisfitNamed(Db db, String type) throws Exception {
        open(db, type);
        db.insert("src.o", row(6, "1"), row(7, "SW1A"));
        db.run("INSERT INTO dw.o SELECT * FROM src.o", "INSERT INTO lda.o SELECT id, v, '2024-01-01', 'C' FROM src.o");
        for (String call : List.of(
                "LOAD(o)", "LOAD_PSA(landed)", "ARCHIVE_DELETED(kept)", "NORMALIZE(e)", "NORMALIZE(referring)")) {
            expectRefused(db, call, "the value SW1A does not fit", "v ", "for the key (id=7)");
        }
        db.expect("SELECT id FROM dw.o UNION ALL SELECT id FROM dw.old UNION ALL SELECT id FROM dw.e", "6", "7");
    }

    @EngineTest
    void textThatIsNoNumberIsNamedByColumnAndKey(Db db) throws Exception {
        expectMisfitNamed(db, "int");
    }

    @EngineTest(needs = Capability.TEXT_LENGTH)
    void soIsTextThatIsTooLong(Db db) throws Exception {
        expectMisfitNamed(db, "varchar(3)");
    }

    @EngineTest
    void duplicateAndNullKeysHaveOneSqlState(Db db) throws Exception {
        open(db, "int");
        db.insert("src.o", row(7, "1"), row(7, "2"));
        db.run("INSERT INTO lda.o SELECT id, v, '2024-01-01', 'C' FROM src.o");
        for (String call : List.of("LOAD(o)", "LOAD_PSA(landed)", "NORMALIZE(e)")) {
            expectRefused(db, call, "(id=7)");
        }
        db.run(
                "UPDATE src.o SET id = NULL WHERE v = '2'",
                "UPDATE lda.o SET id = NULL WHERE v = '2'",
                "INSERT INTO src.keys VALUES (NULL)");
        for (String call : List.of("LOAD(o)", "LOAD_PSA(landed)", "NORMALIZE(e)", "ARCHIVE_DELETED(kept)")) {
            expectRefused(db, call, "NULL");
        }
    }

    @EngineTest
    void soHasANullKeyOnAnotherServer(Db db) throws Exception {
        String remote = "jdbc:duckdb:" + db.folder.resolve("remote.db");
        db.run(db.connect(remote), "CREATE TABLE o AS SELECT NULL::int AS id");
        db.run("CREATE TABLE dw.o (id int, gone int)");
        db.catalog(
                "connections: {far: {url: '" + remote + "'}}\n"
                        + "objects: {o: {key: [id], source: {connection: far, table: o}, warehouse: {table: dw.o, deletedFlag: gone}}}");
        expectRefused(db, "MARK_DELETED(o)", "(id=NULL)");
    }
}
