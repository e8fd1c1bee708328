package io.dlproxy.tck;

import static io.dlproxy.tck.CommandLineTest.dlproxy;
import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** No load destroys what it did not account for, whatever keys, triggers, rules and views its tables have. */
class LostRowsTest {
    private static final String ARCHIVE = "CALL dlproxy.ARCHIVE_DELETED(o)";

    /** Key 3 has left the source. The warehouse table is as {@code definition} has it, after its columns. */
    private static void open(Db db, String definition) throws Exception {
        db.run(
                "CREATE TABLE src.o (id int)",
                "CREATE TABLE dw.old (id int, v int)",
                "CREATE TABLE dw.o (id int PRIMARY KEY, v int)" + definition,
                "INSERT INTO src.o VALUES (1), (2)",
                "INSERT INTO dw.o VALUES (1, 1), (2, 2), (3, 3)");
        archiveFrom(db, "dw.o");
    }

    private static void archiveFrom(Db db, String table) throws Exception {
        db.objects("o: {key: [id], source: src.o, warehouse: {table: " + table + ", archive: dw.old}}");
    }

    private static void expectRefused(Db db, String call, String... fragments) throws SQLException {
        List<String> before = db.rows("SELECT * FROM dw.o UNION ALL SELECT * FROM dw.old");
        db.refuses(call, fragments).hasMessageContaining("dlproxy: ");
        db.query("SELECT * FROM dw.o UNION ALL SELECT * FROM dw.old").containsExactlyInAnyOrderElementsOf(before);
    }

    private static void expectArchived(Db db) throws SQLException {
        db.call("ARCHIVE_DELETED(o)", "0|0|1");
        db.expect("SELECT id FROM dw.o", "1", "2");
        db.expect("SELECT id FROM dw.old WHERE v = 3", "3");
    }

    /** Exports, and gives the call of that procedure. */
    private static String exported(Db db, String procedure) throws SQLException {
        db.disconnect();
        assertThat(dlproxy("export", "--apply", "--url", db.url()).err()).isEmpty();
        return db.engine.callExported(procedure, "");
    }

    private static void trigger(Db db, String event, String table, String body) throws SQLException {
        db.run(
                "CREATE OR REPLACE FUNCTION dw.fired() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN " + body + "; END$$",
                "CREATE TRIGGER own " + event + " ON " + table + " FOR EACH ROW EXECUTE FUNCTION dw.fired()");
    }

    /** DuckDB has no delete actions. The export is older than the foreign key. */
    @EngineTest(needs = {Capability.CASCADING_DELETES, Capability.STORED_PROCEDURES})
    void aForeignKeyWithADeleteActionIsRefusedByName(Db db) throws Exception {
        open(db, "");
        String procedure = exported(db, "archive_deleted_o");
        for (String action : List.of("CASCADE", "SET NULL", "SET DEFAULT")) {
            db.run(
                    "CREATE TABLE dw.orders (o int REFERENCES dw.o (id) ON DELETE " + action + ")",
                    "INSERT INTO dw.orders VALUES (3)");
            expectRefused(db, ARCHIVE, "dw.orders", "NO ACTION");
            expectRefused(db, procedure, "dw.orders");
            db.expect("SELECT o FROM dw.orders", "3");
            db.run("DROP TABLE dw.orders");
        }
        db.run("CREATE TABLE dw.orders (o int REFERENCES dw.o (id) ON UPDATE CASCADE)");
        expectArchived(db);
    }

    @EngineTest(needs = Capability.CASCADING_DELETES)
    void soIsOneThatRefersToALandingTable(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.o (id int)",
                "CREATE TABLE lda.o (id int PRIMARY KEY, " + Db.TECHNICAL + ")",
                "CREATE TABLE lda.remark (o int REFERENCES lda.o (id) ON DELETE CASCADE)");
        db.psa("o", "id", "id int NOT NULL");
        db.objects("o: {source: src.o, landing: lda.o, psa: psa.o}");
        db.refuses("CALL dlproxy.LOAD(o)", "lda.remark");
        db.refuses("CALL dlproxy.LOAD_LANDING(o, force => true)", "lda.remark");
        db.call("LOAD_PSA(o)", "0|0|0");
    }

    @EngineTest(Engine.POSTGRESQL)
    void aChildTableIsRefusedByName(Db db) throws Exception {
        open(db, "");
        db.run("CREATE TABLE dw.child (own int) INHERITS (dw.o)", "INSERT INTO dw.child VALUES (4, 4, 4)");
        expectRefused(db, ARCHIVE, "dw.child", "inherits");
    }

    @EngineTest(Engine.POSTGRESQL)
    void partitionsAreArchivedUnlessAKeyCascadesFromOne(Db db) throws Exception {
        open(
                db,
                " PARTITION BY RANGE (id); CREATE TABLE dw.low PARTITION OF dw.o FOR VALUES FROM (0) TO (3);"
                        + " CREATE TABLE dw.high PARTITION OF dw.o DEFAULT");
        db.run("CREATE TABLE dw.orders (o int REFERENCES dw.high ON DELETE CASCADE)");
        expectRefused(db, ARCHIVE, "dw.orders");
        db.run("DROP TABLE dw.orders", "CREATE TABLE dw.orders (o int REFERENCES dw.o ON DELETE CASCADE)");
        archiveFrom(db, "dw.low");
        expectRefused(db, ARCHIVE, "dw.orders");
        archiveFrom(db, "dw.o");
        db.run("DROP TABLE dw.orders");
        trigger(db, "AFTER DELETE", "dw.o", "RETURN NULL");
        expectArchived(db);
    }

    @EngineTest(needs = {Capability.UPDATABLE_VIEWS, Capability.CASCADING_DELETES})
    void aViewHidesNeitherAForeignKeyNorAColumn(Db db) throws Exception {
        db.notOnBabelfish("cannot tell what a view reads");
        open(db, "");
        db.run(
                "CREATE VIEW dw.inner_view AS SELECT * FROM dw.o",
                "CREATE VIEW dw.narrow AS SELECT id FROM dw.inner_view",
                "CREATE VIEW dw.whole AS SELECT * FROM dw.inner_view");
        archiveFrom(db, "dw.narrow");
        expectRefused(db, ARCHIVE, ".v, which it does not show");
        archiveFrom(db, "dw.whole");
        db.run("CREATE TABLE dw.orders (o int REFERENCES dw.o (id) ON DELETE CASCADE)");
        expectRefused(db, ARCHIVE, "dw.orders");
        db.run("DROP TABLE dw.orders");
        expectArchived(db);
    }

    @EngineTest(needs = Capability.TRIGGERS)
    void aTriggerInPlaceOfTheDeleteIsRefused(Db db) throws Exception {
        open(db, "");
        if (db.is(Engine.SQLSERVER)) {
            db.run("CREATE TRIGGER dw.own ON dw.o INSTEAD OF DELETE AS UPDATE dw.o SET v = 0");
        } else {
            db.run("CREATE VIEW dw.whole AS SELECT * FROM dw.o");
            trigger(db, "INSTEAD OF DELETE", "dw.whole", "UPDATE dw.o SET v = 0; RETURN OLD");
            archiveFrom(db, "dw.whole");
        }
        expectRefused(db, ARCHIVE, "the trigger own");
    }

    @EngineTest(Engine.POSTGRESQL)
    void aRuleOrTriggerThatDeletesElsewhereIsRefusedButOneThatLogsIsNot(Db db) throws Exception {
        open(db, "");
        String procedure = exported(db, "archive_deleted_o");
        db.run(
                "CREATE TABLE dw.orders AS SELECT 3 AS o UNION ALL SELECT 4",
                "CREATE RULE own AS ON DELETE TO dw.o DO ALSO DELETE FROM dw.orders WHERE o = OLD.id");
        expectRefused(db, ARCHIVE, "the rule own");
        db.run("DROP RULE own ON dw.o");
        trigger(db, "AFTER DELETE", "dw.o", "DELETE FROM dw.orders WHERE o = OLD.id; RETURN NULL");
        expectRefused(db, ARCHIVE, "dw.orders", "trigger");
        expectRefused(db, procedure, "dw.orders", "trigger");
        db.run("DROP TRIGGER own ON dw.o");
        trigger(db, "AFTER DELETE", "dw.o", "INSERT INTO dw.orders VALUES (-OLD.id); RETURN NULL");
        db.run("BEGIN", "DELETE FROM dw.orders WHERE o = 4");
        expectArchived(db);
        db.run("COMMIT");
        db.expect("SELECT o FROM dw.orders", "3", "-3");
    }

    @EngineTest(needs = Capability.TRIGGERS)
    void anArchiveThatDiscardsRowsStopsTheLoad(Db db) throws Exception {
        open(db, "");
        String older = exported(db, "archive_deleted_o");
        discardInserts(db, "dw.old");
        expectRefused(db, ARCHIVE, "dw.old discarded rows");
        expectRefused(db, older, "export again");
        db.run("DROP PROCEDURE dlproxy.archive_deleted_o");
        expectRefused(db, exported(db, "archive_deleted_o"), "dw.old discarded rows");
    }

    private static void discardInserts(Db db, String table) throws SQLException {
        if (db.is(Engine.SQLSERVER)) {
            db.run("CREATE TRIGGER own ON " + table + " INSTEAD OF INSERT AS SET NOCOUNT ON");
        } else {
            trigger(db, "BEFORE INSERT", table, "RETURN NULL");
        }
    }

    @EngineTest({Engine.POSTGRESQL, Engine.SQLSERVER})
    void soDoesOneThatIgnoresDuplicates(Db db) throws Exception {
        db.notOnBabelfish("has no IGNORE_DUP_KEY");
        open(db, "");
        db.run(
                "INSERT INTO dw.old VALUES (3, 0)",
                db.is(Engine.SQLSERVER)
                        ? "CREATE UNIQUE INDEX once ON dw.old (id) WITH (IGNORE_DUP_KEY = ON)"
                        : "CREATE RULE once AS ON INSERT TO dw.old WHERE NEW.id IN (SELECT id FROM dw.old) DO INSTEAD NOTHING");
        expectRefused(db, ARCHIVE, "dw.old discarded rows");
        db.run("DELETE FROM dw.old");
        expectArchived(db);
    }

    @EngineTest(Engine.POSTGRESQL)
    void aTriggerMayRouteRowsToTheArchivesChildTables(Db db) throws Exception {
        open(db, "");
        db.run("CREATE TABLE dw.old_2024 () INHERITS (dw.old)");
        trigger(db, "BEFORE INSERT", "dw.old", "INSERT INTO dw.old_2024 SELECT NEW.*; RETURN NULL");
        expectArchived(db);
    }

    @EngineTest(needs = Capability.TRIGGERS)
    void landingRowsStayIfThePsaDiscardsThem(Db db) throws Exception {
        db.run("CREATE TABLE src.o (id int)", "CREATE TABLE lda.o (id int, " + Db.TECHNICAL + ")");
        db.psa("o", "id", "id int NOT NULL");
        db.objects("o: {source: src.o, landing: lda.o, psa: psa.o}");
        db.insert("lda.o", row(1, "2024-01-01", "C"));
        discardInserts(db, "psa.o");
        db.refuses("CALL dlproxy.LOAD(o)", "psa.o discarded rows");
        db.expect("SELECT id FROM lda.o", "1");
    }

    @EngineTest
    void aRowThatIsLandedLateAtAStoredTimestampIsNotTakenForLoaded(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.o (id int, v int)",
                "CREATE TABLE lda.o (id int, v int, inscription_record_id int, " + Db.TECHNICAL + ")",
                "CREATE TABLE psa.o (id int, v int, inscription_record_id " + db.identity("psa.numbers") + ", "
                        + Db.TECHNICAL + ")");
        db.objects("o: {key: [id], source: src.o, landing: lda.o, psa: psa.o}");
        db.insert("lda.o", row(1, 1, 11, "2024-01-01", "C"), row(1, 2, 12, "2024-01-01", "C"));
        db.call("LOAD_PSA(o)", "1|1|0");
        db.call("LOAD_PSA(o)", "0|0|0");
        db.insert("lda.o", row(1, 3, 13, "2024-01-01", "C"));
        db.refuses("CALL dlproxy.LOAD(o, force => true)", "(id=1)", "same timestamp");
        db.refuses("CALL dlproxy.LOAD_LANDING(o)", "never reached");
        db.expect("SELECT v FROM lda.o", "1", "2", "3");
    }

    @EngineTest
    void unknownAndPlaceholdersAreNeitherFlaggedNorArchived(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.city (name varchar(9), size int)",
                "CREATE TABLE src.person (id int, city varchar(9))",
                "CREATE TABLE dw.city (nr int, name varchar(9), size int, gone char(1))",
                "CREATE TABLE dw.old (nr int, name varchar(9), size int, gone char(1))",
                "CREATE TABLE dw.person (nr int, id int, city_nr int)");
        db.catalog("""
                objects:
                  o: {key: [name], source: src.city, warehouse: {table: dw.city, deletedFlag: gone, archive: dw.old}}
                entities:
                  city: {table: dw.city, staging: src.city, id: nr, key: [name]}
                  person: {table: dw.person, staging: src.person, id: nr, key: [id], references: {city_nr: {entity: city, columns: [city]}}}
                """);
        db.insert("src.city", row("Bern", 1), row("Chur", 2), row("Sion", 3));
        db.insert("src.person", row(1, "Bern"), row(2, "Thun"), row(3, null));
        db.call("NORMALIZE(city)");
        db.call("NORMALIZE(person)");
        db.run("DELETE FROM src.city WHERE name = 'Sion'");
        db.expect("SELECT * FROM DELETED_KEYS(o)", "Sion");
        db.call("MARK_DELETED(o)", "0|0|1");
        db.call("ARCHIVE_DELETED(o)", "0|0|1");
        db.expect("SELECT name, gone FROM dw.city", "Bern|NULL", "Chur|NULL", "Thun|NULL", "UNKNOWN|NULL");
        db.expect("SELECT name FROM dw.old", "Sion");
    }

    @EngineTest
    void anArchiveThatNumbersItsRowsKeepsTheirIds(Db db) throws Exception {
        open(db, "");
        db.run("DROP TABLE dw.old");
        db.run("CREATE TABLE dw.old (id " + db.identity("dw.numbers") + ", v int)");
        expectArchived(db);
    }

    /** More rows than DuckDB keeps in one group. */
    @EngineTest(Engine.DUCKDB)
    void theCallersEmptyInsertDoublesNothing(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.o AS SELECT range AS id FROM range(300000)",
                "CREATE TABLE psa.o (id bigint, " + Db.TECHNICAL + ")");
        db.objects("o: {key: [id], source: src.o, psa: psa.o}");
        db.connection().setAutoCommit(false);
        db.run("INSERT INTO psa.o SELECT id, now(), 'C' FROM src.o WHERE id % 2 = 2");
        db.call("LOAD(o)", "300000|0|0");
        db.call("LOAD(o)", "0|0|0");
        db.connection().commit();
        db.call("LOAD(o)", "0|0|0");
        db.connection().setAutoCommit(true);
        db.run("CHECKPOINT");
        db.expect("SELECT COUNT(*), COUNT(DISTINCT id) FROM psa.o", "300000|300000");
    }

    @EngineTest(Engine.DUCKDB)
    void normalizeKeepsAChangeBetweenEqualValues(Db db) throws Exception {
        db.run("CREATE TABLE src.e (id int, term interval, nested struct(term interval), v int)");
        db.catalog("entities: {e: {table: dw.e, staging: src.e, id: nr, key: [id]}}");
        for (String keys : List.of("", ", PRIMARY KEY (nr), UNIQUE (id)")) {
            db.run(
                    "CREATE OR REPLACE TABLE dw.e (nr int, id int, term interval NOT NULL, nested struct(term interval), v int"
                            + keys + ")",
                    "INSERT INTO dw.e VALUES (1, 1, '1 month', {term: '1 month'}, 1), (2, 2, '1 month', {term: '1 month'}, 1)",
                    "DELETE FROM src.e",
                    "INSERT INTO src.e VALUES (1, '30 days', NULL, 2), (2, NULL, {term: '30 days'}, 1)");
            db.call("NORMALIZE(e)", "0|2|0");
            db.expect(
                    "SELECT nr, term::text, nested.term::text, v FROM dw.e",
                    "1|30 days|1 month|2",
                    "2|1 month|30 days|1");
            db.call("NORMALIZE(e)", "0|0|0");
        }
    }

    @EngineTest
    void twoResultsFromAnotherServerCanBeOpenAtOnce(Db db) throws Exception {
        String remote = "jdbc:duckdb:" + db.folder.resolve("remote.db");
        db.run(db.connect(remote), "CREATE TABLE o AS SELECT 1 AS id");
        db.run(
                "CREATE TABLE dw.a (id int)",
                "CREATE TABLE dw.b (id int)",
                "INSERT INTO dw.a VALUES (1), (2), (3), (4)",
                "INSERT INTO dw.b VALUES (1), (7), (8)");
        db.catalog("""
                connections: {far: {url: '%s'}}
                objects:
                  a: {key: [id], source: {connection: far, table: o}, warehouse: dw.a}
                  b: {key: [id], source: {connection: far, table: o}, warehouse: dw.b}
                """.formatted(remote));
        Connection connection = db.connection();
        for (boolean autoCommit : List.of(true, false)) {
            connection.setAutoCommit(autoCommit);
            try (Statement first = connection.createStatement();
                    Statement second = connection.createStatement()) {
                first.setFetchSize(1);
                ResultSet a = first.executeQuery("SELECT * FROM DELETED_KEYS(a)");
                assertThat(a.next()).isTrue();
                ResultSet b = second.executeQuery("SELECT * FROM DELETED_KEYS(b)");
                assertThat(Rows.of(a)).containsExactly("3", "4");
                assertThat(Rows.of(b)).containsExactly("7", "8");
            }
        }
        connection.rollback();
    }
}
