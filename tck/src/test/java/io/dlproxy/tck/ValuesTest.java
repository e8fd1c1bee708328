package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Values compare exactly, whatever their types and collations. */
class ValuesTest {
    /** Each pair is one change in either direction, and neither value differs from itself. */
    private static void eachPairIsOneChange(Db db, String type, Object... pairs) throws Exception {
        db.run(
                "DROP TABLE IF EXISTS src.t",
                "DROP TABLE IF EXISTS psa.t",
                "CREATE TABLE src.t (id int, v " + type + ")");
        db.psa("t", "id", "id int NOT NULL, v " + type);
        List<String> changed = new ArrayList<>();
        List<List<Object>> stored = new ArrayList<>();
        List<List<Object>> source = new ArrayList<>();
        for (int i = 0; i < pairs.length * 2; i++) {
            int before = i / 2;
            stored.add(row(i, pairs[before], "2024-01-01", "C"));
            source.add(row(i, pairs[i % 2 == 0 ? before : before ^ 1]));
            if (i % 2 == 1) {
                changed.add(String.valueOf(i));
            }
        }
        source.add(source.get(1)); // an identical copy, which every type must be able to tell
        for (List<Object> values : stored) { // one by one, as T-SQL gives a list of rows one type
            db.insert("psa.t", values);
        }
        for (List<Object> values : source) {
            db.insert("src.t", values);
        }
        assertThat(db.rows("SELECT id FROM LDA_DELTA(t)")).as(type).containsExactlyInAnyOrderElementsOf(changed);
    }

    private static void declare(Db db) throws IOException {
        db.objects("t: {key: [id], source: src.t, psa: psa.t}");
    }

    @EngineTest
    void textDiffersByEveryCharacter(Db db) throws Exception {
        declare(db);
        eachPairIsOneChange(
                db, "#loose", null, "", null, "N/A", null, "NULL", "Other", "OTHER", "Other", "Öther", "Other",
                "Other ", "東", "西", "", " ", "😀", "😁");
        String text = "x".repeat(9000);
        eachPairIsOneChange(
                db,
                "#long",
                IntStream.of(31, 101, 4001, 8001)
                        .mapToObj(at -> Stream.of(text, text.substring(0, at - 1) + "y" + text.substring(at)))
                        .flatMap(pair -> pair)
                        .toArray());
    }

    @EngineTest
    void numbersAndMomentsDifferByEveryDigit(Db db) throws Exception {
        declare(db);
        eachPairIsOneChange(db, "int", null, 0);
        eachPairIsOneChange(db, "double precision", 1.0000001, 1.0000002);
        eachPairIsOneChange(db, "#money", new BigDecimal("1.0001"), new BigDecimal("1.0002"));
        eachPairIsOneChange(db, "#millis", "2024-01-01T10:00:01", "2024-01-01T10:00:02");
        eachPairIsOneChange(db, "#ts", "2024-01-01T10:00:00.000001", "2024-01-01T10:00:00.000002");
        eachPairIsOneChange(db, "#zoned", "2024-01-01 10:00:00+01:00", "2024-01-01 10:00:00+02:00");
    }

    @EngineTest
    void otherTypesDifferToo(Db db) throws Exception {
        declare(db);
        eachPairIsOneChange(db, "#bool", "0", "1", null, "0");
        eachPairIsOneChange(db, "#bytes", new byte[] {1}, new byte[] {2}, new byte[] {1}, new byte[] {1, 0});
        eachPairIsOneChange(db, "#uuid", new UUID(0, 1), new UUID(0, 2));
        eachPairIsOneChange(db, "text", "a", "A", "a", "a ");
        eachPairIsOneChange(
                db,
                db.is(Engine.DUCKDB) ? "json" : "xml",
                db.is(Engine.DUCKDB) ? "[1]" : "<a>x</a>",
                db.is(Engine.DUCKDB) ? "[2]" : "<a>X</a>");
        if (db.has(Capability.STORED_OFFSETS)) {
            eachPairIsOneChange(db, "datetimeoffset", "2024-01-01 10:00:00+01:00", "2024-01-01 11:00:00+02:00");
        }
        if (db.has(Capability.INTERVALS)) {
            eachPairIsOneChange(db, "interval", "1 day", "24 hours");
        }
    }

    @EngineTest
    void textThatMovesBetweenColumnsIsAChange(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int, a #text, b #text)");
        db.psa("t", "id", "id int NOT NULL, a #text, b #text");
        declare(db);
        db.insert(
                "psa.t",
                row(1, "abc", "def", "2024-01-01", "C"),
                row(2, "a|", "b", "2024-01-01", "C"),
                row(3, "a#~!", "b", "2024-01-01", "C"));
        db.insert("src.t", row(1, "ab", "cdef"), row(2, "a", "|b"), row(3, "a", "#~!b"));
        db.expect("SELECT id FROM LDA_DELTA(t)", "1", "2", "3");
    }

    @EngineTest
    void theSameValueInAnotherTypeIsNoChange(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.t (id smallint, a varchar(20), b date, c char(10), d varchar(20), e decimal(5,2), f int, g #millis, h varchar(9), i real)");
        db.psa(
                "t",
                "id",
                "id bigint NOT NULL, a #loose, b #ts, c varchar(20), d char(10), e decimal(12,4), f #text, g #ts, h decimal(6,2), i double precision");
        declare(db);
        db.insert("src.t", row(1, "é", "2024-01-01", "abc", "abc", 1.5, 42, "2024-01-01T10:00:00.003", "1.5", 0.1));
        db.run(
                "INSERT INTO psa.t SELECT id, a, b, c, d, e, f, g, CAST(h AS decimal(6,2)), i, '2024-01-01', 'C' FROM src.t");
        db.expect("SELECT id FROM LDA_DELTA(t)");
    }

    @EngineTest
    void aValueThatThePsaWouldCutOrRoundIsAChangeAndComesOutWhole(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int, a varchar(20), b decimal(10,3), c #ts, d varchar(9))");
        db.psa("t", "id", "id int NOT NULL, a varchar(3), b decimal(10,1), c date, d int");
        declare(db);
        for (int id = 1; id <= 3; id++) {
            db.insert("psa.t", row(id, "abc", 1.5, "2024-01-01", 7, "2024-01-01", "C"));
        }
        db.insert(
                "src.t",
                row(1, "abcd", 1.5, "2024-01-01", "7"),
                row(2, "abc", 1.501, "2024-01-01", "7"),
                row(3, "abc", 1.5, "2024-01-01T10:00:00", "7"));
        db.expect(
                "SELECT id, a, b, c FROM LDA_DELTA(t)",
                "1|abcd|1.5|2024-01-01",
                "2|abc|1.501|2024-01-01",
                "3|abc|1.5|2024-01-01T10:00");
        db.run("UPDATE src.t SET d = '7.4'");
        db.refuses("SELECT * FROM LDA_DELTA(t)", "7.4");
    }

    @EngineTest
    void keysCompareAsThePsaDoesAndTheirSpellingIsAValue(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id varchar(20) NOT NULL PRIMARY KEY)");
        db.psa("t", "id", "id #loose NOT NULL");
        declare(db);
        db.insert(
                "psa.t", row("abc", "2024-01-01", "C"), row("same", "2024-01-01", "C"), row("gone", "2024-01-01", "C"));
        db.insert("src.t", row("ABC"), row("same"), row("new"));
        db.expect("SELECT * FROM LDA_DELTA(t)", "ABC|C", "new|C", "gone|D");
        db.insert("src.t", row("néw"));
        db.refuses("SELECT * FROM LDA_DELTA(t)", "different rows for the key (id=n");
    }

    @EngineTest
    void threeHundredColumnsWork(Db db) throws Exception {
        String columns = IntStream.range(0, 299)
                .mapToObj(i -> "c" + i + (i % 30 == 0 ? " varchar(10)" : " int"))
                .collect(joining(", "));
        db.run("CREATE TABLE src.t (id int, " + columns + ")");
        db.psa("t", "id", "id int NOT NULL, " + columns + ", checksum #hash");
        declare(db);
        db.run(
                "INSERT INTO src.t (id, c298) VALUES (1, 1), (2, 2)",
                "INSERT INTO psa.t (id, c298, inscription_timestamp, change_data_indicator) VALUES (1, 1, '2024-01-01', 'C'), (2, 1, '2024-01-01', 'C')");
        db.expect("SELECT id, c298 FROM LDA_DELTA(t) WHERE checksum IS NOT NULL", "2|2");
    }
}
