package io.dlproxy.tck;

import static io.dlproxy.tck.CommandLineTest.dlproxy;
import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.CommandLineTest.Outcome;
import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** {@code init} and {@code check}. */
class AdoptionTest {
    private static final String OLD =
            "LOAD_DATETIME #ts NOT NULL, EVENT_DATETIME #ts NOT NULL, CDC_OPERATION varchar(100) NOT NULL,"
                    + " ETL_INSERT_RUN_ID int NOT NULL, HASH_FULL_RECORD #hash NOT NULL, RECORD_SOURCE varchar(100) NOT NULL";

    private static Outcome run(Db db, String... arguments) throws SQLException {
        db.disconnect();
        return dlproxy(Stream.concat(
                        Stream.of(arguments),
                        Stream.of(
                                "--url",
                                db.realUrl(),
                                "--catalog",
                                db.folder.resolve("new.yaml").toString()))
                .toArray(String[]::new));
    }

    /** Runs init, and makes what it wrote the test's catalog. */
    private static String init(Db db, String... options) throws Exception {
        Outcome init = run(
                db,
                Stream.concat(Stream.of("init", "--force"), Stream.of(options)).toArray(String[]::new));
        assertThat(init.exitCode()).as(init.err()).isZero();
        String yaml = Files.readString(db.folder.resolve("new.yaml"));
        db.catalog(yaml);
        return yaml.toLowerCase(Locale.ROOT);
    }

    private static void oldWarehouse(Db db) throws SQLException {
        db.run(
                "CREATE TABLE src.offer (price decimal(6,2), id int, label varchar(20))",
                "CREATE TABLE dw.STG_SHOP_OFFER (" + OLD + ", SOURCE_ROW_ID " + db.identity("ids")
                        + ", id int, label #text, price decimal(20,6))",
                "CREATE TABLE dw.HSTG_SHOP_OFFER (" + OLD
                        + ", SOURCE_ROW_ID int NOT NULL, id int NOT NULL, label #text, price decimal(20,6), PRIMARY KEY (id, LOAD_DATETIME, SOURCE_ROW_ID))");
        db.insert("src.offer", row(1.5, 1, "a"), row(2, 2, null), row(3, 3, "c"));
    }

    private static void changeAndLoad(Db db) throws Exception {
        db.run("UPDATE src.offer SET label = 'b' WHERE id = 2", "DELETE FROM src.offer WHERE id = 3");
        assertThat(run(db, "check").out()).endsWith("errors: 0, warnings: 0\n");
        assertThat(run(db, "load").err()).isEmpty();
    }

    @EngineTest
    void initFindsHowAnOlderLoaderWrote(Db db) throws Exception {
        oldWarehouse(db);
        db.objects(
                "o: {source: src.offer, psa: dw.HSTG_SHOP_OFFER, checksumRecipe: vdw, constants: {RECORD_SOURCE: Web}, inscriptionTimestamp: LOAD_DATETIME,"
                        + " inscriptionRecordId: SOURCE_ROW_ID, sourceTimestamp: EVENT_DATETIME, changeIndicator: CDC_OPERATION, auditTrailId: ETL_INSERT_RUN_ID,"
                        + " checksum: HASH_FULL_RECORD, indicators: {insert: Insert, update: Change, delete: Delete}}");
        db.call("LOAD(o)", "3|0|0");
        assertThat(init(db))
                .contains("checksumrecipe: vdw", "source: src.offer", "landing: dw.stg_shop_offer", "key: [id]")
                .containsOnlyOnce("#");
        changeAndLoad(db);
        db.expect(
                "SELECT id, CDC_OPERATION, RECORD_SOURCE FROM dw.HSTG_SHOP_OFFER",
                "1|Insert|Web",
                "2|Insert|Web",
                "3|Insert|Web",
                "2|Change|Web",
                "3|Delete|Web");
        db.run("UPDATE dw.HSTG_SHOP_OFFER SET label = 'rehashed by nobody'");
        assertThat(init(db)).contains("neither exact nor vdw").doesNotContain("checksumrecipe: ");
        assertThat(run(db, "check").out()).contains("4 of 4 sampled checksums", "which a load refuses");
    }

    @EngineTest
    void importedMetadataLoadsWithoutAnEdit(Db db) throws Exception {
        oldWarehouse(db);
        String table =
                "{'name': '%s', 'dataObjectConnection': {'extensions': [{'key': 'schema', 'value': '%s'}]}, 'dataObjectClassifications': [{'classification': '%s'}]}";
        String landing = table.formatted("STG_SHOP_OFFER", "dw", "StagingArea");
        String mapping =
                "{'sourceDataObjects': [%s], 'targetDataObject': %s, 'businessKeys': [{'businessKeyComponentMapping': [{'targetDataItem': {'name': 'id'}}]}]}";
        Path file = Files.writeString(db.folder.resolve("offer.json"), """
            {'metadataConfiguration': {'loadDateTimeAttribute': 'LOAD_DATETIME', 'eventDateTimeAttribute': 'EVENT_DATETIME',
              'sourceRowIdAttribute': 'SOURCE_ROW_ID', 'changeDataCaptureAttribute': 'CDC_OPERATION', 'etlProcessAttribute': 'ETL_INSERT_RUN_ID',
              'recordChecksumAttribute': 'HASH_FULL_RECORD', 'recordSourceAttribute': 'RECORD_SOURCE'},
             'dataObjectMappings': [%s, %s]}""".formatted(
                        mapping.formatted(table.formatted("OFFER", "src", "Source"), landing),
                        mapping.formatted(landing, table.formatted("HSTG_SHOP_OFFER", "dw", "PersistentStagingArea")))
                .replace('\'', '"'));
        assertThat(init(db, "--from", file.toString())).contains("checksumrecipe: vdw");
        db.call("LOAD(shop_offer)", "3|0|0");
        changeAndLoad(db);
        db.expect(
                "SELECT id, label, CDC_OPERATION, RECORD_SOURCE FROM PSA_CURRENT(shop_offer)",
                "1|a|Insert|SHOP",
                "2|b|Change|SHOP");
        assertThat(run(db, "init", "--from", file.toString()).err()).contains("new.yaml exists", "--force");
    }

    @EngineTest
    void foreignKeysBecomeReferencesThatCanBeJoined(Db db) throws Exception {
        String stamp = db.engine.quote("Inscription Timestamp");
        db.run(
                "CREATE TABLE src.shop (id int PRIMARY KEY, name #text)",
                "CREATE TABLE src.sale (id int PRIMARY KEY, shop_id int REFERENCES src.shop (id), undoes_id int REFERENCES src.sale (id), remark #text)",
                "CREATE TABLE src.stray (x int)",
                "CREATE TABLE psa.sale (id int NOT NULL, ShopId int, undoes_id int, " + stamp
                        + " #ts NOT NULL, ChangeDataIndicator char(1), checksum #hash, PRIMARY KEY (id, " + stamp
                        + "))");
        db.psa("shop", "id", "id int NOT NULL, name #text");
        db.insert("psa.shop", row(1, "old", "2024-01-01", "I"), row(1, "one", "2024-01-02", "U"));
        db.insert("src.shop", row(1, "one"));
        db.insert("src.sale", row(7, 1, null, "x"));
        assertThat(init(db))
                .contains(
                        "it would form a cycle",
                        "src.stray is paired with no psa",
                        "remark is ignored",
                        "insert: i, update: u",
                        "no checksum is stored");
        db.call("LOAD(sale)", "1|0|0");
        db.expect("SELECT id, shop_name FROM PSA_JOINED(sale)", "7|one");
        assertThat(init(db)).contains("checksumrecipe: exact");
        Outcome check = run(db, "check");
        assertThat(check.exitCode()).isZero();
        assertThat(check.out()).contains("errors: 0, warnings: 0");
    }

    @EngineTest
    void aTableThatIsReachedInSeveralWaysIsJoinedInEach(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.address (id int PRIMARY KEY, address #text)",
                "CREATE TABLE src.store (id int PRIMARY KEY, address_id int REFERENCES src.address (id))",
                "CREATE TABLE src.customer (id int PRIMARY KEY, store_id int REFERENCES src.store (id),"
                        + " address_id int REFERENCES src.address (id), address_nr int REFERENCES src.address (id))");
        db.psa("address", "id", "id int NOT NULL, address #text");
        db.psa("store", "id", "id int NOT NULL, address_id int");
        db.psa("customer", "id", "id int NOT NULL, store_id int, address_id int, address_nr int");
        assertThat(init(db)).doesNotContain("no reference");
        assertThat(db.labels("PSA_JOINED(customer)")).contains("address", "address_address", "address_2_address");
    }

    @EngineTest
    void aSourceMayBeNamedLikeAPsa(Db db) throws Exception {
        db.run("CREATE TABLE dw.rate_history (id int, v int)", "CREATE TABLE dw.psa_odd (id int, loaded #ts)");
        db.psa("rate_history", "id", "id int NOT NULL, v int");
        assertThat(init(db)).contains("source: dw.rate_history", "dw.psa_odd is named like a psa");
    }

    @EngineTest
    void aDoubtfulSourceIsOnlyAComment(Db db) throws Exception {
        db.schema("crm");
        db.run(
                "CREATE TABLE dw.person (id int, name #text)",
                "CREATE TABLE crm.person (id int, name #text)",
                "CREATE TABLE src.colour (id int, name #text)",
                "CREATE TABLE src.t042 (id int, street #text, town #text)");
        db.psa("person", "id", "id int NOT NULL, name #text");
        db.psa("country", "id", "id int NOT NULL, name #text");
        db.psa("address", "id", "id int NOT NULL, street #text, town #text");
        assertThat(init(db))
                .contains(
                        "dw.person may be the source",
                        "crm.person may be the source",
                        "only its columns tell",
                        "source: src.t042")
                .containsOnlyOnce("source: ");
    }

    @EngineTest(needs = Capability.CROSS_DATABASE_READS)
    void initLooksInFurtherDatabases(Db db) throws Exception {
        String other = "0_source_" + Long.toHexString(System.nanoTime());
        db.run(
                db.connect(db.database(other, "")),
                "CREATE TABLE thing (id int, v int)",
                "INSERT INTO thing VALUES (1, 2)",
                "CREATE TABLE stg_thing (id int, v int, " + Db.TECHNICAL + ")",
                "INSERT INTO stg_thing VALUES (1, 1, '2024-01-01', 'C')");
        db.psa("thing", "id", "id int NOT NULL, v int");
        db.disconnect();
        Path attach = Files.writeString(
                db.folder.resolve("attach.sql"),
                "/* DUCKDB_CONNECTION_INIT_BELOW_MARKER */ ATTACH '" + db.folder.resolve(other + ".db") + "';");
        String url = db.realUrl() + (db.is(Engine.DUCKDB) ? ";session_init_sql_file=" + attach : "");
        Path catalog = db.catalog(dlproxy("init", "--url", url, "--database", other, "--catalog", "-")
                .out());
        assertThat(dlproxy("load", "--url", url, "--catalog", catalog.toString())
                        .out())
                .containsPattern("thing +LOAD +1 +1 +0");
        assertThat(dlproxy("load", "--url", url, "--catalog", catalog.toString())
                        .out())
                .containsPattern("thing +LOAD +0 +0 +0");
        assertThat(dlproxy("check", "--url", url, "--catalog", catalog.toString())
                        .out())
                .contains(db.has(Capability.CROSS_DATABASE_WRITES) ? "warnings: 0" : "no load fills");
        assertThat(dlproxy("init", "--url", url, "--database", "absent", "--catalog", "-")
                        .err())
                .contains("'absent'", "--database");
    }

    @EngineTest(Engine.POSTGRESQL)
    void rowsAheadOfUtcShowALocalClock(Db db) throws Exception {
        db.psa("t", "id", "id int NOT NULL");
        db.insert("psa.t", row(1, LocalDateTime.now(ZoneOffset.ofHours(8)), "C"));
        String alter = "ALTER DATABASE " + db.connection().getCatalog();
        try {
            db.run(alter + " SET timezone = 'Asia/Tokyo'");
            assertThat(init(db)).contains("clock: local");
            db.run(alter + " SET timezone = 'America/Lima'");
            assertThat(init(db)).contains("name their zone").doesNotContain("clock: local");
        } finally {
            db.run(alter + " RESET timezone");
        }
    }

    @EngineTest
    void aSourcesOwnChecksumIsIgnoredAndSaidToBe(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int, v int, checksum #text)");
        db.psa("t", "id", "id int NOT NULL, v int, checksum #hash");
        db.insert("src.t", row(1, 2, "sha256:abc"));
        assertThat(init(db)).contains("the source's own checksum is ignored");
        db.call("LOAD(t)", "1|0|0");
    }

    @EngineTest
    void checkNamesEachFindingWithItsLine(Db db) throws Exception {
        db.run(
                "CREATE TABLE psa.heap (id int, " + Db.TECHNICAL + ")",
                "CREATE TABLE src.heap (id int)",
                "CREATE TABLE dw.thing (nr int, code #text)");
        db.psa("strict", "id", "id int NOT NULL, origin #text NOT NULL");
        db.insert("psa.heap", row(1, "2024-01-01", "X"));
        db.insert("psa.strict", row(1, "x", "2999-01-01", "C"));
        db.catalog("""
            objects:
              heap: {key: [id], psa: psa.heap}
              typo: {pas: psa.heap}
              gone: {psa: psa.gone}
              strict: {source: src.heap, psa: psa.strict, ignore: [origin]}
              ahead: {source: src.heap, psa: psa.strict, constants: {origin: x}}
              far: {key: [id], source: {connection: crm, table: t}}
            entities:
              thing: {table: dw.thing, id: nr, key: [cod]}
            """);
        db.disconnect();
        Outcome check = dlproxy("check", "--url", db.url());
        assertThat(check.exitCode()).isEqualTo(1);
        assertThat(check.out())
                .contains("errors: 5")
                .containsPattern("error: .*yaml:3: unknown key 'pas'")
                .containsPattern("error: .*yaml:4: .*psa.gone")
                .containsPattern("error: .*yaml:5: .*NOT NULL")
                .containsPattern("error: .*yaml:7: .*no connection 'crm'")
                .containsPattern("error: .*yaml:9: .*'cod'")
                .containsPattern("warning: .*yaml:2: .*unknown indicator X")
                .containsPattern("warning: .*yaml:6: .*ahead of");
        List<String> indexes = check.out()
                .lines()
                .filter(line -> line.contains("Run: "))
                .map(line -> line.replaceFirst(".*Run: ", ""))
                .toList();
        assertThat(indexes).hasSize(db.has(Capability.INDEX_SEEKS) ? 1 : 0);
        db.run(indexes.toArray(String[]::new));
        db.disconnect();
        assertThat(dlproxy("check", "--url", db.url()).out()).doesNotContain("CREATE INDEX");
    }
}
