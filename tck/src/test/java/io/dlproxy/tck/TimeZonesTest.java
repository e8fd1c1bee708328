package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import io.dlproxy.tck.model.Dice;
import io.dlproxy.tck.model.Model;
import io.dlproxy.tck.model.Row;
import java.io.StringReader;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.List;
import java.util.Random;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** No stored value and no answer depends on the client's time zone or date style. */
class TimeZonesTest {
    private static final List<String> ZONES =
            List.of("Asia/Tokyo", "Europe/Amsterdam", "America/St_Johns", "UTC", "Australia/Lord_Howe");
    private static final String FEED = "t: {key: [id], changes: {table: src.t, timestamp: changed}, psa: psa.t%s}";

    private final TimeZone original = TimeZone.getDefault();

    @AfterEach
    void restoreTheZone() {
        TimeZone.setDefault(original);
    }

    /** Goes on as a client in that zone. SQL Server's sessions have none. */
    private static void from(Db db, String zone) throws SQLException {
        TimeZone.setDefault(TimeZone.getTimeZone(zone));
        db.disconnect();
        db.setTimeZone(db.connection(), zone);
    }

    private static String amsterdam(Db db) {
        return db.engine.zone("Europe/Amsterdam");
    }

    private static void dlproxy(Db db, String... arguments) throws SQLException {
        db.disconnect();
        assertThat(CommandLineTest.dlproxy(Model.concat(List.of(arguments), List.of("--url", db.url()))
                                .toArray(String[]::new))
                        .err())
                .isEmpty();
    }

    /**
     * Each seed's feed, extract and queries run through the nights on which Europe's clocks change, each step from a random zone.
     * The model knows only UTC.
     */
    @EngineTest
    void randomHistoriesAndLoadsAreTheSameFromEveryZone(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.t (" + Dice.BUSINESS.formatted("") + ", changed #zoned, seq int, op char(1))",
                "CREATE TABLE src.x (id int, a #ts, b #zoned, c date, d #zoned)");
        db.psa("x", "id", "id int NOT NULL, a #zoned, b #ts, c #zoned, d #text, checksum #hash");
        db.objects(
                "t: {key: [id, code], changes: {table: src.t, timestamp: changed, sequence: [seq], indicator: op}, landing: lda.t, psa: psa.t}",
                "x: {source: src.x, psa: psa.x}");
        dlproxy(db, "ddl", "--apply");
        for (int seed = 0; seed < RandomHistoriesTest.SEEDS / 2; seed++) {
            Random random = new Random(seed);
            LocalDateTime night =
                    seed % 2 == 0 ? LocalDateTime.of(2024, 10, 27, 0, 0) : LocalDateTime.of(2024, 3, 31, 0, 0);
            List<LocalDateTime> moments = Stream.iterate(night, moment -> moment.plusMinutes(15))
                    .limit(14)
                    .toList();
            List<Row> changes = new Dice(seed)
                    .history(4, 60, false).stream()
                            .map(row -> row.at(
                                    moments.get(random.nextInt(moments.size())), null, row.recordId(), row.deleted()))
                            .toList();
            db.run(
                    "DELETE FROM src.t",
                    "DELETE FROM lda.t",
                    "DELETE FROM psa.t",
                    "DELETE FROM src.x",
                    "DELETE FROM psa.x");
            for (int hour = 0; hour < 4; hour++) {
                from(db, ZONES.get(random.nextInt(ZONES.size())));
                for (Row row : changes) {
                    if (row.sourceTime().getHour() == hour) {
                        db.insert(
                                "src.t",
                                Model.concat(
                                        row.business(),
                                        List.of(
                                                offset(row.sourceTime(), random.nextInt(3)),
                                                row.recordId(),
                                                row.indicator())));
                    }
                }
                LocalDateTime moment = night.plusHours(hour).plusMinutes(30);
                db.insert("src.x", row(hour, moment, offset(moment, 0), moment.toLocalDate(), offset(moment, 0)));
                db.call("LOAD(t)");
                db.call("LOAD(x)", "1|0|0");
            }
            List<Row> condensed = new Model(List.of(), true, false).condensed(changes, moment -> moment);
            List<String> checksums = db.rows("SELECT id, checksum FROM psa.x");
            for (String zone : ZONES) {
                from(db, zone);
                db.call("LOAD(t)", "0|0|0");
                db.expect("SELECT * FROM LDA_DELTA(x)");
                db.query("SELECT id, name, timeline_from FROM PSA_HISTORY(t)")
                        .containsExactlyInAnyOrderElementsOf(condensed.stream()
                                .map(row -> Rows.line(row(
                                        row.business().get(0), row.business().get(2), row.sourceTime())))
                                .toList());
                LocalDateTime at = moments.get(random.nextInt(moments.size()));
                for (Object bound :
                        List.of(at, at.atZone(ZoneOffset.UTC).withZoneSameInstant(ZoneId.of(zone)), offset(at, 2))) {
                    db.query("SELECT id, name FROM PSA_AS_OF(t, ?)", bound)
                            .containsExactlyInAnyOrderElementsOf(new Model(condensed, true, false)
                                    .asOf(at).stream()
                                            .map(row -> Rows.line(row(
                                                    row.business().get(0),
                                                    row.business().get(2))))
                                            .toList());
                }
                db.run("DELETE FROM psa.x");
                db.call("LOAD(x)", "4|0|0");
                db.query("SELECT id, checksum FROM psa.x").containsExactlyInAnyOrderElementsOf(checksums);
            }
        }
    }

    private static String offset(LocalDateTime utc, int hours) {
        return utc.plusHours(hours) + ":00+0" + hours + ":00";
    }

    @EngineTest
    void aZonedFeedKeepsItsOrderWhoeverLoadsIt(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int, v #text, changed #zoned)");
        db.objects(FEED.formatted(""));
        dlproxy(db, "ddl", "--apply");
        loadsInOrder(db);
        db.run(
                "DROP TABLE psa.t",
                "DELETE FROM src.t",
                "CREATE TABLE psa.t (id int, v #text, source_timestamp #ts, " + Db.TECHNICAL + ")");
        loadsInOrder(db);
    }

    private static void loadsInOrder(Db db) throws SQLException {
        from(db, "Asia/Tokyo");
        db.insert("src.t", row(1, "a", "2024-01-01 10:00:00+00:00"), row(1, "b", "2024-01-01 12:00:00+00:00"));
        db.call("LOAD(t)", "1|1|0");
        from(db, "UTC");
        db.insert("src.t", row(1, "c", "2024-01-01 15:00:00+01:00"));
        db.call("LOAD(t)", "0|1|0");
        from(db, "Europe/Amsterdam");
        db.insert("src.t", row(1, "d", "2024-10-27 00:45:00+00:00"), row(1, "e", "2024-10-27 01:15:00+00:00"));
        db.call("LOAD(t)", "0|2|0");
        db.expect(
                "SELECT v, timeline_from FROM PSA_HISTORY(t)",
                "a|2024-01-01T10:00",
                "b|2024-01-01T12:00",
                "c|2024-01-01T14:00",
                "d|2024-10-27T00:45",
                "e|2024-10-27T01:15");
    }

    @EngineTest
    void momentsAreConvertedIntoANamedClock(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int, v #text)");
        db.psa("t", "id", "id int NOT NULL, v #text");
        db.objects("t: {source: src.t, psa: psa.t, clock: " + amsterdam(db) + "}");
        from(db, "Asia/Tokyo");
        db.insert("src.t", row(1, "a"));
        db.call("LOAD(t, at => '2024-07-01 11:00:00Z')", "1|0|0");
        db.run("UPDATE src.t SET v = 'b'");
        db.call("LOAD(t, at => '2024-07-01 14:00')", "0|1|0");
        db.expect("SELECT v, inscription_timestamp FROM psa.t", "a|2024-07-01T13:00", "b|2024-07-01T14:00");
        for (String moment : List.of("2024-07-01 14:00+02:00", "2024-07-01 12:00Z", "2024-07-01 14:00")) {
            db.expect("SELECT v FROM PSA_AS_OF(t, '" + moment + "', '" + moment + "')", "b");
            db.query("SELECT v FROM PSA_AS_OF(t, ?, ?)", moment, moment).containsExactly("b");
        }
        db.query("SELECT v FROM PSA_AS_OF(t, ?)", Timestamp.valueOf("2024-07-01 13:59:59"))
                .containsExactly("a");
        db.query("SELECT v FROM PSA_AS_OF(t, ?)", Instant.parse("2024-07-01T11:59:59Z"))
                .containsExactly("a");
        db.run("UPDATE src.t SET v = 'c'");
        db.call("LOAD(t)", "0|1|0");
        assertInscribedAbout(db, ZoneId.of("Europe/Amsterdam"));
    }

    private static void assertInscribedAbout(Db db, ZoneId zone) throws SQLException {
        LocalDateTime inscribed = LocalDateTime.parse(
                db.rows("SELECT MAX(inscription_timestamp) FROM psa.t").get(0));
        assertThat(Duration.between(inscribed, LocalDateTime.now(zone)).abs()).isLessThan(Duration.ofMinutes(10));
    }

    @EngineTest
    void aLocalClockIsTheServersAndTheLaterLoadIsTheLatest(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int, v #text)");
        db.psa("t", "id", "id int NOT NULL, v #text");
        db.objects("t: {source: src.t, psa: psa.t, clock: local}");
        for (String zone : ZONES) {
            from(db, zone);
            db.run("DELETE FROM src.t");
            db.insert("src.t", row(1, zone));
            db.call("LOAD(t)");
            db.expect("SELECT v FROM PSA_CURRENT(t)", zone);
        }
        List<LocalDateTime> inscribed = db.rows("SELECT inscription_timestamp FROM psa.t ORDER BY 1").stream()
                .map(LocalDateTime::parse)
                .toList();
        assertThat(Duration.between(inscribed.get(0), inscribed.get(inscribed.size() - 1)))
                .isLessThan(Duration.ofMinutes(10));
        // As in the hour that autumn repeats, a row is ahead of the clock.
        db.insert("psa.t", row(1, "summer", inscribed.get(0).plusMinutes(50), "C"));
        db.call("LOAD(t)", "0|1|0");
        db.expect("SELECT v FROM PSA_CURRENT(t)", ZONES.get(ZONES.size() - 1));
        db.insert("psa.t", row(1, "elsewhere", inscribed.get(0).plusHours(2), "C"));
        db.refuses("CALL dlproxy.LOAD(t)", "ahead of the database's clock");
    }

    @EngineTest(Engine.POSTGRESQL)
    void aLocalClockFollowsTheDatabasesZone(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int, v #text)");
        db.psa("t", "id", "id int NOT NULL, v #text");
        db.objects("t: {source: src.t, psa: psa.t, clock: local}");
        db.insert("psa.t", row(1, "a", "2024-07-01 13:00", "C"), row(1, "b", "2024-07-01 14:00", "C"));
        db.insert("src.t", row(1, "c"));
        String database = "ALTER DATABASE " + db.connection().getCatalog();
        db.run(database + " SET timezone = 'Europe/Amsterdam'");
        try {
            from(db, "Asia/Tokyo");
            db.expect("SELECT v FROM PSA_AS_OF(t, '2024-07-01 14:00+02:00')", "b");
            db.call("LOAD(t)", "0|1|0");
            assertInscribedAbout(db, ZoneId.of("Europe/Amsterdam"));
        } finally {
            db.run(database + " RESET timezone");
        }
    }

    @EngineTest
    void aClockThatTheEngineCannotKnowIsRefused(Db db) throws Exception {
        db.psa("t", "id", "id int NOT NULL");
        String read = "SELECT * FROM PSA_AS_OF(t, '2024-07-01 14:00+02:00')";
        db.objects("t: {psa: psa.t, clock: CEST}");
        db.refuses(read, "'clock' must be utc, local, or a time zone");
        db.objects("t: {psa: psa.t, clock: "
                + (db.has(Capability.WINDOWS_TIME_ZONES) ? "Europe/Amsterdam" : "Tokyo Standard Time") + "}");
        db.refuses(read, "Give `clock:` its");
        if (db.is(Engine.SQLSERVER)) {
            db.objects("t: {psa: psa.t, clock: local}");
            db.insert("psa.t", row(1, "2024-01-01", "C"));
            db.refuses(read, "Name it instead");
            db.query("SELECT id FROM PSA_AS_OF(t, ?)", "2024-07-01 14:00").containsExactly("1");
            assertThatThrownBy(() -> db.rows("SELECT id FROM PSA_AS_OF(t, ?)", "2024-07-01 14:00+02:00"))
                    .hasMessageContaining("Name it instead");
        }
    }

    @EngineTest
    void aTimeThatANamedClockSkipsOrRepeatsIsNotGuessed(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int, v #ts)");
        db.psa("t", "id", "id int NOT NULL, v #zoned");
        db.objects("t: {source: src.t, psa: psa.t, clock: " + amsterdam(db) + "}");
        db.insert("src.t", row(1, "2024-07-01T14:00:00"));
        db.call("LOAD(t)", "1|0|0");
        db.expect("SELECT id FROM psa.t WHERE v = '2024-07-01 12:00:00+00:00'", "1");
        db.insert("src.t", row(2, "2024-03-31T02:30:00"));
        db.refuses("CALL dlproxy.LOAD(t)", "2024-03-31 02:30:00", "(id=2)");
    }

    @EngineTest
    void aJoinMovesEveryTimelineIntoTheRootsClock(Db db) throws Exception {
        db.run(
                "CREATE TABLE psa.shop (id int, name #text, inscription_timestamp #zoned, change_data_indicator char(1))");
        db.psa("sale", "id", "id int NOT NULL, shop_id int");
        db.insert("psa.sale", row(1, 7, "2024-07-01 12:00", "C"));
        db.insert(
                "psa.shop",
                row(7, "old", "2024-07-01 09:00:00+00:00", "C"),
                row(7, "new", "2024-07-01 11:00:00+00:00", "C"));
        db.objects(
                "sale: {psa: psa.sale, references: {shop: {columns: [shop_id]}}, clock: " + amsterdam(db) + "}",
                "shop: {key: [id], psa: psa.shop}");
        from(db, "Asia/Tokyo");
        db.expect(
                "SELECT shop_name, timeline_from FROM PSA_JOINED(sale)",
                "old|2024-07-01T12:00",
                "new|2024-07-01T13:00");
        db.expect("SELECT shop_name FROM PSA_JOINED_AS_OF(sale, '2024-07-01 12:30')", "old");
    }

    @EngineTest
    void aCallReadsItsParametersAsAQueryDoes(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int)");
        db.psa("t", "id", "id int NOT NULL");
        db.objects("t: {source: src.t, psa: psa.t}");
        from(db, "Asia/Tokyo");
        interface Binding {
            void bind(PreparedStatement statement, int index) throws SQLException;
        }
        Instant noon = Instant.parse("2024-07-01T12:00:00Z");
        for (Binding binding : List.<Binding>of(
                (statement, i) -> statement.setTimestamp(
                        i, Timestamp.from(noon), Calendar.getInstance(TimeZone.getTimeZone("UTC"))),
                (statement, i) -> statement.setTimestamp(i, Timestamp.valueOf("2024-07-01 12:00:00")),
                (statement, i) -> statement.setObject(i, ZonedDateTime.ofInstant(noon, ZoneId.of("Europe/Amsterdam"))),
                (statement, i) -> statement.setCharacterStream(i, new StringReader("2024-07-01 12:00 and more"), 16))) {
            db.run("DELETE FROM src.t", "DELETE FROM psa.t", "INSERT INTO src.t VALUES (1)");
            try (PreparedStatement call = db.connection().prepareStatement("CALL dlproxy.LOAD(?, at => ?)");
                    PreparedStatement query = db.connection().prepareStatement("SELECT id FROM PSA_AS_OF(t, ?)")) {
                call.setCharacterStream(1, new StringReader("t"));
                binding.bind(call, 2);
                call.execute();
                db.expect("SELECT inscription_timestamp FROM psa.t", "2024-07-01T12:00");
                db.insert("psa.t", row(1, "2024-07-01T12:00:01", "D"));
                binding.bind(query, 1);
                assertThat(Rows.of(query.executeQuery())).containsExactly("1");
            }
        }
        assertThatThrownBy(() -> db.rows("SELECT id FROM PSA_AS_OF(t, ?)", "01/02/2024"))
                .hasMessageContaining("is no date or timestamp");
    }

    /** PostgreSQL's driver allows no other date style than ISO between statements, so a block sets and resets it. */
    @EngineTest(Engine.POSTGRESQL)
    void exportsGiveTheSameChecksumsInEveryDateStyle(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.t (id int, a date, b timestamp, c timestamptz)",
                "CREATE TABLE dw.seen (checksum bytea)");
        db.psa("t", "id", "id int NOT NULL, a date, b timestamp, c timestamptz, checksum bytea");
        db.objects("t: {source: src.t, psa: psa.t}");
        db.insert("src.t", row(1, "2024-02-01", "2024-02-01 10:00:00.5", "2024-02-01 10:00:00+01"));
        List<String> expected = db.rows("SELECT checksum FROM LDA_DELTA(t)");
        dlproxy(db, "export", "--apply");
        db.run(
                "DO $$ DECLARE o text; n bigint; BEGIN SET LOCAL datestyle = German; INSERT INTO dw.seen SELECT checksum FROM dlproxy.lda_delta_t;"
                        + " CALL dlproxy.load_t(object => o, new_rows => n, changed_rows => n, deleted_rows => n); SET LOCAL datestyle = ISO; END $$");
        db.query("SELECT checksum FROM dw.seen").isEqualTo(expected);
        db.query("SELECT checksum FROM psa.t").isEqualTo(expected);
    }

    /** Each is a type and a value of it. */
    private static List<String> nested(Db db) {
        return db.is(Engine.DUCKDB)
                ? List.of(
                        "timestamptz[];[2024-01-01 10:00:00.5Z, NULL, infinity]",
                        "timestamptz[1][];[[2024-01-01 10:00:00Z], NULL]",
                        "struct(\"a, (b\" varchar, n decimal(4,1), \"at\" timestamptz)[];"
                                + "[{'a, (b': '2024-01-01 10:00:00+09', n: 1, at: '2024-01-01 10:00:00Z'}, NULL]",
                        "map(varchar, timestamptz);{a='2024-01-01 10:00:00Z'}")
                : List.of(
                        "timestamptz[];[0:3]={2024-01-01 10:00:00.5Z, NULL, infinity, 0044-03-15 10:00Z BC}",
                        "tstzrange;[2024-01-01 10:00Z,)",
                        "tstzrange[];{\"[2024-01-01 10:00Z,2024-07-01 10:00Z]\", empty}");
    }

    @EngineTest(needs = Capability.NESTED_TYPES)
    void timestampsInsideOtherTypesAreReadAlikeFromEveryZone(Db db) throws Exception {
        db.objects("t: {source: src.t, psa: psa.t}");
        for (String example : nested(db)) {
            String[] typed = example.split(";", -1);
            from(db, "UTC");
            db.run("DROP TABLE IF EXISTS src.t", "DROP TABLE IF EXISTS psa.t");
            db.run("CREATE TABLE src.t (id int, v " + typed[0] + ")");
            db.psa("t", "id", "id int NOT NULL, v text");
            db.insert("src.t", row(1, typed[1]), row(2, null));
            List<String> inUtc = db.rows("SELECT id, CAST(v AS text) FROM src.t");
            from(db, "America/St_Johns");
            db.query("SELECT id, v FROM LDA_DELTA(t)").containsExactlyInAnyOrderElementsOf(inUtc);
        }
    }

    @EngineTest(needs = {Capability.NESTED_TYPES, Capability.SESSION_TIME_ZONE})
    void aCastInsideAnArrayNeverUsesTheSessionsZone(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.t (id int, v timestamp[])",
                "INSERT INTO src.t VALUES (1, ARRAY[TIMESTAMP '2024-01-01 10:00:00'])");
        db.psa("t", "id", "id int NOT NULL, v timestamptz[]");
        db.objects("t: {source: src.t, psa: psa.t}");
        from(db, "Asia/Tokyo");
        db.call("LOAD(t)", "1|0|0");
        db.refuses("SELECT * FROM LDA_DELTA(t)", "only in UTC");
        from(db, "UTC");
        db.expect("SELECT * FROM LDA_DELTA(t)");
    }

    @EngineTest
    void oneRunHasOneTimestamp(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.address (id int, city_id int)",
                "CREATE TABLE src.city (id int, country_id int)",
                "CREATE TABLE src.country (id int, name #text)");
        db.run(
                "CREATE TABLE psa.city (id int, country_id int, inscription_timestamp #seconds, change_data_indicator char(1))");
        db.objects(
                "address: {key: [id], source: src.address, landing: lda.address, psa: psa.address, references: {city: {columns: [city_id]}}}",
                "city: {key: [id], source: src.city, psa: psa.city, references: {country: {columns: [country_id]}}}",
                "country: {key: [id], source: src.country, psa: psa.country}");
        db.run(
                "INSERT INTO src.address VALUES (1, 2)",
                "INSERT INTO src.city VALUES (2, 3)",
                "INSERT INTO src.country VALUES (3, 'x')");
        dlproxy(db, "ddl", "--apply");
        dlproxy(db, "load");
        db.expect("SELECT id, country_name FROM PSA_JOINED(address)", "1|x");
        db.run("UPDATE src.city SET country_id = 4", "INSERT INTO src.country VALUES (4, 'y')");
        dlproxy(db, "load");
        db.expect("SELECT id, country_name FROM PSA_JOINED(address)", "1|x", "1|y");
    }
}
