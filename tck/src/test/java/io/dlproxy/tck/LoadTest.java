package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** LOAD, LOAD_LANDING and LOAD_PSA. */
class LoadTest {
    private static final String HISTORY =
            "SELECT id, v, change_data_indicator FROM psa.t ORDER BY id, inscription_timestamp";

    private static void plain(Db db, String settings) throws Exception {
        db.run("CREATE TABLE src.t (id int, v #text)");
        db.psa("t", "id", "id int NOT NULL, v varchar(5) NOT NULL");
        db.run("CREATE TABLE lda.t (id int, v #text, " + Db.TECHNICAL + ")");
        db.objects("t: {source: src.t, psa: psa.t" + settings + "}");
    }

    private static void extract(Db db, List<?>... rows) throws SQLException {
        db.run("DELETE FROM src.t");
        db.insert("src.t", rows);
    }

    @EngineTest
    void aKeyIsDeletedOnceAndMayReturn(Db db) throws Exception {
        plain(db, ", maxDeleteShare: 1");
        extract(db, row(1, "A"), row(2, "A"));
        db.call("LOAD(t)", "2|0|0");
        extract(db);
        db.call("LOAD(t)", "0|0|2");
        extract(db, row(1, "A"));
        db.call("LOAD(t)", "1|0|0");
        db.call("LOAD(t)", "0|0|0");
        db.query(HISTORY).containsExactly("1|A|C", "1|A|D", "1|A|C", "2|A|C", "2|A|D");
    }

    @EngineTest
    void everyCallSyntaxWorksThroughEveryMethod(Db db) throws Exception {
        plain(db, "");
        extract(db, row(1, "a"), row(2, "a"), row(3, "a"));
        Connection connection = db.connection();
        try (Statement statement = connection.createStatement()) {
            statement.setMaxRows(1);
            assertThat(statement.execute("/* nightly */ exec dlproxy.load t, @force = 1, @at = '2024-01-01';"))
                    .isTrue();
            assertThat(Rows.labels(statement.getResultSet().getMetaData()))
                    .containsExactly("object", "new_rows", "changed_rows", "deleted_rows");
            extract(db, row(1, "b"), row(2, "b"), row(3, "a"));
            assertThat(statement.executeUpdate("CALL dlproxy.LOAD('T', at => TIMESTAMP '2024-01-02 00:00:00')"))
                    .isEqualTo(2);
        }
        try (CallableStatement call = connection.prepareCall("{call dlproxy.LOAD(?, at => ?, force => ?)}")) {
            assertThat(call.getParameterMetaData().getParameterCount()).isEqualTo(3);
            assertThatThrownBy(call::execute).hasMessageContaining("parameter 1 has no value");
            extract(db, row(1, "b"));
            call.setString(1, "t");
            call.setTimestamp(2, Timestamp.valueOf("2024-01-03 10:00:00"));
            call.setBoolean(3, true);
            assertThat(Rows.of(call.executeQuery())).containsExactly("t|0|0|2");
            extract(db, row(1, "c"));
            call.setObject(2, LocalDate.of(2024, 1, 4));
            assertThat(call.executeUpdate()).isEqualTo(1);
        }
        db.expect(
                "SELECT inscription_timestamp, COUNT(*) FROM psa.t GROUP BY inscription_timestamp",
                "2024-01-01|3",
                "2024-01-02|2",
                "2024-01-03T10:00|2",
                "2024-01-04|1");
        db.refuses("CALL dlproxy.LOAD(t, froce => true)", "Did you mean 'force'?");
        db.refuses("CALL dlproxy.LOAD(t, force => maybe)", "true or false");
        db.refuses("CALL dlproxy.LOAD(t); SELECT 1", "must stand alone");
        db.refuses("CALL dlproxy.LOAD_PSA(t)", "`landing: lda.t`");
    }

    @EngineTest
    void badExtractsAreRefusedAndNothingIsWritten(Db db) throws Exception {
        plain(db, ", landing: lda.t");
        List<List<Object>> hundred =
                IntStream.range(0, 100).mapToObj(id -> row(id, "a")).toList();
        db.insertAll("src.t", hundred);
        db.call("LOAD(t)", "100|0|0");
        Map<String, String> bad = new LinkedHashMap<>();
        bad.put("DELETE FROM src.t", "100 of the 100 live keys");
        bad.put("UPDATE src.t SET id = id + 1000 WHERE id < 51", "51 of the 100 live keys");
        bad.put("INSERT INTO src.t VALUES (1, 'b')", "different rows for the key (id=1)");
        bad.put("INSERT INTO src.t VALUES (NULL, 'b')", "(id=NULL)");
        if (db.has(Capability.TEXT_LENGTH)) {
            bad.put("UPDATE src.t SET v = 'abcde ' WHERE id = 7", "abcde  does not fit");
        }
        bad.put("ALTER TABLE src.t ADD loyalty int", "loyalty");
        for (Map.Entry<String, String> entry : bad.entrySet()) {
            db.run("DELETE FROM src.t");
            db.insertAll("src.t", hundred);
            db.run(entry.getKey());
            db.refuses("CALL dlproxy.LOAD(t)", entry.getValue());
            db.expect("SELECT COUNT(*) FROM psa.t UNION ALL SELECT COUNT(*) FROM lda.t", "100", "100");
        }
        db.run("ALTER TABLE src.t DROP COLUMN loyalty", "DELETE FROM src.t WHERE id < 50");
        db.call("LOAD(t)", "0|0|50");
    }

    @EngineTest
    void noValueIsCutOrRounded(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int, n decimal(12,3), i bigint, m #ts, v #text)");
        db.psa("t", "id", "id int NOT NULL, n decimal(4,1), i smallint, m date, v #text NOT NULL");
        db.objects("t: {source: src.t, psa: psa.t}");
        Map<String, List<Object>> misfits = Map.of(
                "1.25",
                row(1, 1.25, 1, "2024-01-01", "x"),
                "1000",
                row(1, 1000, 1, "2024-01-01", "x"),
                "40000",
                row(1, 1, 40000, "2024-01-01", "x"),
                "10:00",
                row(1, 1, 1, "2024-01-01T10:00:00", "x"),
                "NOT NULL",
                row(1, 1, 1, "2024-01-01", null));
        for (Map.Entry<String, List<Object>> misfit : misfits.entrySet()) {
            extract(db, misfit.getValue());
            db.refuses("CALL dlproxy.LOAD(t)", "dlproxy: ", misfit.getKey(), "psa.t.");
        }
        extract(db, row(1, 999.9, -32768, "2024-01-01", "x"));
        db.call("LOAD(t)", "1|0|0");
        db.expect("SELECT id FROM LDA_DELTA(t)");
    }

    @EngineTest
    void aFloatColumnHidesNoDigitOfAnExactNumber(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int, n bigint)");
        db.psa("t", "id", "id int NOT NULL, n double precision");
        db.objects("t: {source: src.t, psa: psa.t}");
        extract(db, row(1, 1L << 53));
        db.call("LOAD(t)", "1|0|0");
        extract(db, row(1, (1L << 53) + 1));
        db.expect("SELECT n FROM LDA_DELTA(t)", "9007199254740993");
        db.refuses("CALL dlproxy.LOAD(t)", "9007199254740993 does not fit");
    }

    @EngineTest
    void timestampsOnlyMoveForward(Db db) throws Exception {
        plain(db, "");
        extract(db, row(1, "a"));
        db.call("LOAD(t, at => '2024-02-01')", "1|0|0");
        db.call("LOAD(t, at => '2024-02-01')", "0|0|0");
        extract(db, row(1, "b"));
        db.refuses("CALL dlproxy.LOAD(t, at => '2024-02-01')", "already has rows inscribed at 2024-02-01");
        db.refuses("CALL dlproxy.LOAD(t, at => '2024-01-01')", "ahead of at");
        db.refuses("CALL dlproxy.LOAD(t, at => '2999-01-01')", "in the future");
        db.insert("psa.t", row(9, "z", "2999-01-01", "D"));
        db.refuses("CALL dlproxy.LOAD(t)", "2999-01-01", "ahead of the database's clock", "`clock: local`");
        db.expect("SELECT COUNT(*) FROM psa.t", "2");
    }

    /** The view stands in for a writer: each reading of it has the row or not, by a toss. */
    @EngineTest(Engine.SQLSERVER)
    void aSourceThatChangesBetweenTwoReadingsWritesNothingFalse(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.base (id int, v #text)",
                "CREATE TABLE psa.t (id int, v #text, " + Db.TECHNICAL + ")",
                "CREATE VIEW src.t AS SELECT id, v FROM src.base WHERE LEFT(CAST(NEWID() AS varchar(36)), id) < '8'");
        db.insert("src.base", row(1, "new"));
        db.objects("t: {key: [id], source: src.t, psa: psa.t, maxDeleteShare: 1}");
        int refused = 0;
        for (int toss = 0; toss < 40; toss++) {
            db.run("DELETE FROM psa.t");
            db.insert("psa.t", row(1, "old", "2024-01-01", "C"));
            try {
                db.call("LOAD(t)");
            } catch (SQLException refusal) {
                assertThat(refusal.getMessage()).contains("src.t changed while it was read");
                refused++;
            }
            db.query("SELECT id, v, change_data_indicator FROM psa.t WHERE inscription_timestamp > '2024-02-01'")
                    .isIn(List.of(), List.of("1|new|C"), List.of("1|old|D"));
        }
        assertThat(refused).isPositive();
    }

    @EngineTest
    void aLoadIsPartOfTheCallersTransaction(Db db) throws Exception {
        plain(db, "");
        db.connection().setAutoCommit(false);
        extract(db, row(1, "a"));
        db.call("LOAD(t)", "1|0|0");
        extract(db, row(1, null));
        db.refuses("CALL dlproxy.LOAD(t)", "NOT NULL");
        extract(db, row(1, "b"));
        db.call("LOAD(t)", "0|1|0");
        db.query(HISTORY).containsExactly("1|a|C", "1|b|C");
        db.connection().rollback();
        db.connection().setAutoCommit(true);
        db.run("BEGIN TRANSACTION");
        extract(db, row(1, "a"));
        db.call("LOAD(t)", "1|0|0");
        db.run("ROLLBACK");
        db.expect(HISTORY);
    }

    @EngineTest(Engine.POSTGRESQL)
    void aSnapshotCannotHideAnotherLoad(Db db) throws Exception {
        plain(db, "");
        db.connection().setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        db.call("LOAD(t)", "0|0|0");
        assertThat(db.connection().getTransactionIsolation()).isEqualTo(Connection.TRANSACTION_REPEATABLE_READ);
        db.connection().setAutoCommit(false);
        db.refuses("CALL dlproxy.LOAD(t)", "READ COMMITTED");
    }

    @EngineTest(Engine.POSTGRESQL)
    void aLoadThatWaitsForAnotherObeysTheTimeout(Db db) throws Exception {
        plain(db, "");
        extract(db, row(1, "a"));
        Connection first = db.connect(db.url());
        first.setAutoCommit(false);
        Rows.of(first, "CALL dlproxy.LOAD(t)");
        try (Statement second = db.connection().createStatement()) {
            second.setQueryTimeout(1);
            assertThatThrownBy(() -> second.execute("CALL dlproxy.LOAD(t)"))
                    .isInstanceOfSatisfying(
                            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("57014"));
        }
        first.rollback();
        db.call("LOAD(t)", "1|0|0");
    }

    @EngineTest(Engine.POSTGRESQL)
    void aKeyIsStoredAsItCameEvenIfItsColumnCouldNumberItself(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id serial)");
        db.psa("t", "id", "id serial");
        db.objects("t: {source: src.t, psa: psa.t}");
        extract(db, row(42));
        db.call("LOAD(t)", "1|0|0");
        db.expect("SELECT id FROM psa.t", "42");
    }

    @EngineTest
    void landingRowsAreNeverErasedBeforeTheyReachThePsa(Db db) throws Exception {
        plain(db, ", landing: lda.t");
        extract(db, row(1, "a"));
        db.call("LOAD_LANDING(t)", "1|0|0");
        extract(db, row(1, "b"));
        db.refuses("CALL dlproxy.LOAD_LANDING(t)", "never reached");
        db.call("LOAD_LANDING(t, force => true)", "1|0|0");
        extract(db, row(1, "c"));
        db.call("LOAD(t)", "1|1|0");
        db.call("LOAD_PSA(t)", "0|0|0");
        db.query(HISTORY).containsExactly("1|b|C", "1|c|C");
        db.run("UPDATE lda.t SET v = 'x'");
        db.refuses("CALL dlproxy.LOAD_PSA(t)", "(id=1)", "same timestamp");
    }

    @EngineTest
    void severalLandingRowsOfOneKeyAreTakenOnceWhateverThePsaDoesWithRecordIds(Db db) throws Exception {
        db.run("CREATE TABLE lda.t (id int, v #text, inscription_record_id int, " + Db.TECHNICAL + ")");
        db.insert(
                "lda.t",
                row(1, "A", 11, "2024-01-01", "C"),
                row(1, "A", 12, "2024-01-01", "C"),
                row(1, "B", 13, "2024-01-01", "C"),
                row(1, "C", 1, "2024-01-02", "C"));
        Map<String, String> variants = Map.of(
                "inscription_record_id int",
                "A B C",
                "inscription_record_id " + db.identity("ids"),
                "A B C",
                "unused int",
                "B C");
        int tables = 0;
        for (Map.Entry<String, String> variant : variants.entrySet()) {
            String psa = "psa.t" + tables++;
            db.objects("t: {key: [id], landing: lda.t, psa: " + psa + ", ignore: [unused]}");
            db.run("CREATE TABLE " + psa + " (id int, v #text, " + variant.getKey() + ", " + Db.TECHNICAL + ")");
            db.call("LOAD(t)");
            db.call("LOAD_PSA(t)", "0|0|0");
            db.query("SELECT v FROM " + psa + " ORDER BY inscription_timestamp, "
                            + variant.getKey().split(" ", -1)[0])
                    .containsExactly(variant.getValue().split(" ", -1));
        }
    }

    @EngineTest
    void loadsSitBesideAnOlderLoader(Db db) throws Exception {
        String stamp = "#millis";
        String columns = "load_datetime " + stamp + " NOT NULL, event_datetime " + stamp
                + " NOT NULL, etl_insert_run_id int NOT NULL,"
                + " cdc_operation varchar(100) NOT NULL, hash_full_record #hash NOT NULL, id int NOT NULL, v #text";
        Map<String, String> in = new HashMap<>(Map.of("src", "src", "lda", "lda", "psa", "psa"));
        for (String layer :
                db.has(Capability.CROSS_DATABASE_WRITES) ? List.of("src", "lda", "psa") : List.<String>of()) {
            String name = "dlproxy_" + layer + System.nanoTime();
            db.database(name, "");
            in.put(layer, name + ".dbo");
        }
        Map<String, String> tables = Map.of(
                "src",
                "id int, v #text",
                "lda",
                "source_row_id " + db.identity("rows") + " NOT NULL, " + columns,
                "psa",
                "source_row_id int NOT NULL, " + columns + ", PRIMARY KEY (id, load_datetime, source_row_id)");
        for (String layer : tables.keySet()) {
            String[] place = in.get(layer).split("\\.", -1);
            db.run(
                    place.length == 1 ? db.connection() : db.connect(db.realUrl() + ";databaseName=" + place[0]),
                    "CREATE TABLE " + place[place.length - 1] + ".t (" + tables.get(layer) + ")");
        }
        String object = "objects:\n  t: {source: %s.t, landing: %s.t, psa: %s.t%%s}\n"
                .formatted(in.get("src"), in.get("lda"), in.get("psa"));
        String conventions =
                "conventions: {inscriptionTimestamp: LOAD_DATETIME, inscriptionRecordId: SOURCE_ROW_ID, sourceTimestamp: EVENT_DATETIME,"
                        + " changeIndicator: CDC_OPERATION, auditTrailId: ETL_INSERT_RUN_ID, checksum: HASH_FULL_RECORD, clock: local,"
                        + " indicators: {insert: Insert, update: Change, delete: Delete}}\n";
        db.catalog(conventions + object.formatted(", checksumRecipe: vdw"));
        db.insert(
                in.get("lda")
                        + ".t (load_datetime, event_datetime, etl_insert_run_id, cdc_operation, hash_full_record, id, v)",
                row("2024-01-02", "2024-01-01", 7, "Insert", new byte[16], 1, "a"),
                row("2024-01-02", "2024-01-01", 7, "Insert", new byte[16], 2, "b"));
        db.insert(in.get("src") + ".t", row(1, "A"), row(3, "c"));
        db.refuses(
                "CALL dlproxy.LOAD(t, audit_trail_id => 'nightly')",
                "audit_trail_id cannot be 'nightly'",
                "Give a number");
        db.call("LOAD(t, audit_trail_id => 8)", "3|1|1");
        String psa = " FROM " + in.get("psa") + ".t";
        db.expect(
                "SELECT id, v, cdc_operation, etl_insert_run_id, CASE WHEN load_datetime = event_datetime THEN 1 ELSE 0 END"
                        + psa,
                "1|a|Insert|7|0",
                "2|b|Insert|7|0",
                "1|A|Change|8|1",
                "2|b|Delete|8|1",
                "3|c|Insert|8|1");
        db.expect("SELECT source_row_id" + psa, "1", "2", "3", "4", "5");
        db.expect("SELECT hash_full_record" + psa + " WHERE cdc_operation = 'Delete'", "0".repeat(32));
        db.catalog(conventions + object.formatted(""));
        db.refuses("CALL dlproxy.LOAD(t)", "not those of the recipe exact", "`checksumRecipe:`");
    }

    @EngineTest
    void aFeedLoadsOnceAndALateRowTakesItsPlace(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int, v #text, changed #ts)");
        db.psa("t", "id, source_timestamp", "id int NOT NULL, v #text, source_timestamp #ts NOT NULL, checksum #hash");
        db.objects("t: {psa: psa.t, changes: {table: src.t, timestamp: changed, interval: day}}");
        extract(db, row(1, "A", "2024-01-01"));
        db.call("LOAD(t)", "1|0|0");
        extract(db, row(1, "A", "2024-01-02"), row(1, "X", "2024-01-04T08:00:00"), row(1, "C", "2024-01-04T09:00:00"));
        db.call("LOAD(t)", "0|1|0");
        db.call("LOAD(t)", "0|0|0");
        extract(db, row(1, "B", "2024-01-03"));
        db.call("LOAD(t)", "0|1|0");
        db.query("SELECT v, timeline_from FROM PSA_HISTORY(t) ORDER BY timeline_from")
                .containsExactly("A|2024-01-01", "B|2024-01-03", "C|2024-01-04T09:00");
        db.expect("SELECT v FROM PSA_CURRENT(t)", "C");
    }
}
