package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import java.sql.SQLException;
import java.util.List;

/** A value that goes into a column of another type arrives whole, or the load is refused. */
class ConversionsTest {
    private static void tables(Db db, String source, String stored) throws Exception {
        db.run(
                "DROP TABLE IF EXISTS src.t",
                "DROP TABLE IF EXISTS psa.t",
                "CREATE TABLE src.t (id int, v " + source + ")");
        db.psa("t", "id", "id int NOT NULL, v " + stored + ", checksum #hash");
        db.objects("t: {key: [id], source: src.t, psa: psa.t}");
    }

    private static void deliver(Db db, Object value) throws SQLException {
        db.run("DELETE FROM src.t");
        db.insert("src.t", row(7, value));
    }

    private static void refused(Db db, String source, String stored, String... values) throws Exception {
        tables(db, source, stored);
        for (String value : values) {
            deliver(db, value);
            db.refuses("CALL dlproxy.LOAD(t)", "dlproxy: the value ", "does not fit", "v ", "(id=7)");
        }
        db.expect("SELECT COUNT(*) FROM psa.t", "0");
    }

    /** Each value loads, as a change to the one before, and a rerun adds nothing. */
    private static void loaded(Db db, String source, String stored, String... values) throws Exception {
        tables(db, source, stored);
        for (int i = 0; i < values.length; i++) {
            deliver(db, values[i]);
            assertThat(db.call("LOAD(t)")).as("%s into %s", values[i], stored).isEqualTo(i == 0 ? "1|0|0" : "0|1|0");
            db.call("LOAD(t)", "0|0|0");
        }
    }

    @EngineTest
    void textThatItsColumnWouldNotKeepIsRefused(Db db) throws Exception {
        refused(db, "#text", "int", "01067", "SW1A", "7.0", "+7", " 7", "7 ", "1e3", "", "2147483648");
        db.refuses("SELECT * FROM LDA_DELTA(t)", "2147483648 does not fit v ", "(id=7)");
        refused(db, "#text", "decimal(38,2)", "1.001", "01.5", "1.", "1,5");
        refused(db, "#text", "real", "16777217", "0.123456789", "1e50", "007");
        refused(db, "#text", "double precision", "9007199254740993", "0.10000000000000000001");
        refused(db, "#text", "#bool", "5", "yes", "");
        refused(db, "#text", "#uuid", "00000000-0000-0000-0000-00000000000a and more");
        refused(
                db,
                "#text",
                "#ts",
                "2024-01-01 10:00:00+01",
                "2024-01-01 10:00:00+01:00",
                "2024-01-01T10:00:00Z",
                "2024-01-01 10:00:00.00000001",
                "now");
        refused(db, "#text", "date", "2024-01-01 10:00:00", "2023-02-29", "01/02/2024", "");
        refused(db, "#text", "#zoned", "2024-01-01 10:00:00.00000001+01:00", "01/02/2024 10:00:00+01:00");
    }

    @EngineTest
    void textInAStandardNotationLoads(Db db) throws Exception {
        loaded(db, "#text", "int", "1067", "-5", "0");
        loaded(db, "char(8)", "int", "1067");
        loaded(db, "#text", "decimal(6,2)", "1.5", "2.50", "3", "-0.05");
        loaded(db, "#text", "real", "0.1", "16777216", "1.50", "1000000");
        loaded(db, "#text", "double precision", "0.1", "16777217", "-123456.789012345");
        loaded(db, "#text", "#bool", "1", "false", "True", "0");
        loaded(db, "#text", "#uuid", "00000000-0000-0000-0000-00000000000a", "00000000-0000-0000-0000-00000000000B");
        loaded(db, "#text", "date", "2024-02-29", "20240301");
        loaded(db, "#text", "#ts", "2024-02-29", "2024-02-29 10:00", "2024-02-29T10:00:01", "2024-02-29 10:00:01.500");
        loaded(db, "#text", "#zoned", "2024-01-01 10:00:00", "2024-01-01 10:00:00+01:00", "2024-01-01T11:00:00Z");
        db.expect("SELECT COUNT(*) FROM psa.t WHERE v = '2024-01-01 10:00:00+00:00'", "1");
    }

    @EngineTest
    void aKeyThatIsOnlyLookedUpMayHaveAnyNotation(Db db) throws Exception {
        db.psa("sale", "id", "id int NOT NULL, shop_id #text");
        db.psa("shop", "id", "id int NOT NULL, name #text");
        db.run("CREATE TABLE src.shop (id #text)", "CREATE TABLE dw.shop (id int)");
        db.insert("psa.sale", row(1, "007", "2024-01-01", "C"));
        db.insert("psa.shop", row(7, "seven", "2024-01-01", "C"));
        db.insert("src.shop", row("007"));
        db.insert("dw.shop", row(7), row(8));
        db.objects(
                "sale: {psa: psa.sale, references: {shop: {columns: [shop_id]}}}",
                "shop: {psa: psa.shop, source: src.shop, warehouse: dw.shop}");
        db.expect("SELECT shop_name FROM PSA_JOINED(sale)", "seven");
        db.expect("SELECT id FROM DELETED_KEYS(shop)", "8");
    }

    @EngineTest(Engine.POSTGRESQL)
    void arraysDomainsAndEnumsCutNothing(Db db) throws Exception {
        db.run(
                "CREATE DOMAIN src.three AS varchar(3)",
                "CREATE DOMAIN src.code AS src.three",
                "CREATE TYPE src.mood AS ENUM ('calm')");
        refused(db, "text[]", "varchar(3)[]", "{abcdef}");
        refused(db, "text[]", "src.code[]", "{abcdef}");
        refused(db, "text", "src.code", "abcdef");
        refused(db, "text", "src.mood", "wild");
        loaded(db, "text[]", "varchar(3)[]", "{abc}", "{abc,d}");
        loaded(db, "text", "src.mood", "calm");
    }

    @EngineTest(Engine.POSTGRESQL)
    void numbersKeepTheirScaleAndSign(Db db) throws Exception {
        loaded(db, "numeric", "numeric", "1.0", "1.00");
        loaded(db, "float8", "float8", "0", "-0");
        loaded(db, "numeric", "numeric(5,2)", "NaN", "1.5");
        loaded(db, "numeric", "money", "1.5", "2");
        db.run("CREATE TABLE src.f (id int, a int, v numeric, at timestamp)");
        db.psa("f", "id", "id int NOT NULL, a int, v numeric, source_timestamp timestamp");
        db.objects("f: {psa: psa.f, changes: {table: src.f, timestamp: at}}");
        db.insert(
                "src.f",
                row(1, 1, "1.0", "2024-01-01"),
                row(1, 1, "1.00", "2024-01-02"),
                row(1, 1, "1.00", "2024-01-03"));
        db.expect("SELECT CAST(v AS text) FROM LDA_CONDENSED(f)", "1.0", "1.00");
    }

    @EngineTest(Engine.DUCKDB)
    void nestedValuesAndIntervalsKeepEveryDifference(Db db) throws Exception {
        loaded(db, "interval", "interval", "1 month", "30 days");
        loaded(db, "timestamp", "timestamp_s", "2024-01-01 10:00:01");
        loaded(db, "timestamp_ns", "timestamp_s", "2024-01-01 10:00:01");
        for (String type : List.of("union(n int, s varchar)", "variant")) {
            tables(db, "int", "int");
            // A file of the default storage version takes no variant.
            db.run(
                    "ATTACH ':memory:' AS other",
                    "USE other",
                    "CREATE SCHEMA src",
                    "CREATE SCHEMA psa",
                    "CREATE TABLE src.t (id int, v " + type + ")");
            db.psa("t", "id", "id int NOT NULL, v " + type);
            db.run("INSERT INTO src.t VALUES (7, 1)");
            db.call("LOAD(t)", "1|0|0");
            db.run("DELETE FROM src.t", "INSERT INTO src.t VALUES (7, CAST('1' AS varchar))");
            db.call("LOAD(t)", "0|1|0");
            db.disconnect();
        }
        tables(db, "union(n int, s varchar)", "varchar");
        db.run("INSERT INTO src.t VALUES (7, 1)");
        db.refuses("CALL dlproxy.LOAD(t)", "does not fit");
    }

    @EngineTest(Engine.DUCKDB)
    void aStructsNewFieldIsRefusedAsANewColumnIs(Db db) throws Exception {
        for (String gained : List.of("struct(street varchar, zip varchar)", "struct(zip varchar)")) {
            tables(db, gained, "struct(street varchar)");
            db.refuses("CALL dlproxy.LOAD(t)", "has fields that v ", "lacks: zip");
        }
        loaded(db, "struct(zip varchar)", "struct(street varchar, zip varchar)", "{zip: '1234'}", "{zip: '01234'}");
    }

    @EngineTest
    void aSourcesOwnChecksumOrTimestampIsNeverOverwritten(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int, checksum #text, source_timestamp #ts)");
        db.insert("src.t", row(1, "sha256:abc", "2020-01-01"));
        String object = "t: {key: [id], source: src.t, psa: psa.t%s}";
        db.objects(object.formatted(""));
        db.disconnect();
        assertThat(CommandLineTest.dlproxy("ddl", "--apply", "--url", db.url()).err())
                .contains("has a column checksum of its own", "`columns: {src_checksum: checksum}`");
        db.objects(object.formatted(", columns: {src_checksum: checksum, src_source_timestamp: source_timestamp}"));
        assertThat(CommandLineTest.dlproxy("ddl", "--apply", "--url", db.url()).err())
                .isEmpty();
        db.call("LOAD(t)", "1|0|0");
        db.run("UPDATE src.t SET checksum = 'sha256:def'");
        db.call("LOAD(t)", "0|1|0");
        db.expect("SELECT src_checksum, src_source_timestamp FROM PSA_CURRENT(t)", "sha256:def|2020-01-01");
        db.objects(object.formatted(", columns: {src_checksum: checksum}, ignore: [src_source_timestamp]"));
        db.refuses("CALL dlproxy.LOAD(t)", "has a column source_timestamp of its own");
    }
}
