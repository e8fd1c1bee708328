package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.model.Model;
import java.nio.charset.Charset;
import java.security.MessageDigest;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** Checksums are stored, so their bytes are pinned here. */
class ChecksumTest {
    private static String md5(String text, Charset charset) throws Exception {
        return HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(text.getBytes(charset)));
    }

    private static void tables(Db db, String checksumType, String settings) throws Exception {
        db.run("CREATE TABLE src.t (b #loose, id int, a #text)");
        db.psa("t", "id", "id int NOT NULL, a #text, b #text, checksum " + checksumType);
        db.objects("t: {source: src.t, psa: psa.t" + settings + "}");
    }

    @EngineTest
    void exactSpellsEachValueWithItsLength(Db db) throws Exception {
        tables(db, "#hash", "");
        db.insert("src.t", row(null, 12, "Ab "));
        boolean utf16 = db.is(Engine.SQLSERVER) && !db.isBabelfish();
        db.expect("SELECT checksum FROM LDA_DELTA(t)", utf16 ? md5("4:126:Ab -", UTF_16LE) : md5("2:123:Ab -", UTF_8));
    }

    @EngineTest
    void exactDiffersWheneverValuesDo(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int, a #long, b #loose, f double precision, m #ts, changed #ts)");
        db.psa(
                "t",
                "id",
                "id int NOT NULL, a #long, b #loose, f double precision, m #ts, source_timestamp #ts, checksum #hash");
        db.objects("t: {psa: psa.t, changes: {table: src.t, timestamp: changed}}");
        String text = "x".repeat(9000);
        List<List<Object>> values = List.of(
                row("abc", "def", null, null),
                row("ab", "cdef", null, null),
                row("ab", "CDEF", null, null),
                row("ab", "cdef ", null, null),
                row(null, "", null, null),
                row("", null, null, null),
                row("-", null, null, null),
                row(null, null, null, null),
                row("1:a", null, null, null),
                row("東", null, null, null),
                row("西", null, null, null),
                row(text + "a", null, null, null),
                row(text + "b", null, null, null),
                row(null, null, 1.0000001, null),
                row(null, null, 1.0000002, null),
                row(null, null, null, "2024-01-01T10:00:00.001"),
                row(null, null, null, "2024-01-01T10:00:00.002"));
        for (int i = 0; i < values.size(); i++) {
            db.insert(
                    "src.t",
                    Model.concat(
                            Model.concat(List.of(1), values.get(i)),
                            List.of(LocalDate.of(2024, 1, 1).plusDays(i))));
        }
        db.query("SELECT checksum FROM LDA_CONDENSED(t)")
                .hasSameSizeAs(values)
                .doesNotHaveDuplicates()
                .doesNotContain("NULL");
    }

    @EngineTest
    void vdwFollowsTheSourcesOrderAndHashesUtf16(Db db) throws Exception {
        tables(db, "#hash", ", checksumRecipe: vdw");
        db.insert("src.t", row(null, 1, "é東😀  "));
        db.expect("SELECT checksum FROM LDA_DELTA(t)", md5("N/A#~!1#~!é東😀#~!", db.isBabelfish() ? UTF_8 : UTF_16LE));
    }

    @EngineTest
    void aTextColumnGetsHexadecimalDigits(Db db) throws Exception {
        db.notOnBabelfish("ignores CONVERT's style 2");
        tables(db, "char(32)", ", checksumRecipe: vdw");
        db.insert("src.t", row("b", 1, "a"));
        db.expect(
                "SELECT checksum FROM LDA_DELTA(t)",
                md5("b#~!1#~!a#~!", UTF_16LE).toUpperCase(Locale.ROOT));
    }

    @EngineTest
    void ownSqlSeesTheSourcesColumnsAndRunsOnlyForRowsThatComeOut(Db db) throws Exception {
        db.run("CREATE TABLE src.t (nr int, a int, divisor varchar(5))");
        db.psa("t", "id", "id int NOT NULL, a int, checksum int");
        db.objects(
                "t: {source: src.t, psa: psa.t, columns: {id: nr}, ignore: [divisor], checksumRecipe: {sql: 'nr + a * CAST(divisor AS int) -- note'}}");
        db.insert("psa.t", row(1, 5, 77, "2024-01-01", "C"), row(3, 5, 99, "2024-01-01", "C"));
        db.insert("src.t", row(1, 5, "boom"), row(2, 10, "4"));
        db.expect("SELECT id, change_data_indicator, checksum FROM LDA_DELTA(t)", "2|C|42", "3|D|99");
    }

    @EngineTest
    void aSourcesOwnChecksumCanDecide(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int, a #text, checksum varchar(10))");
        db.psa("t", "id", "id int NOT NULL, a #text, checksum varchar(10)");
        db.objects("t: {source: src.t, psa: psa.t, compare: checksum}");
        db.insert("psa.t", row(1, "old", "x", "2024-01-01", "C"), row(2, "old", "x", "2024-01-01", "C"));
        db.insert("src.t", row(1, "new", "x"), row(2, "old", "y"));
        db.expect("SELECT * FROM LDA_DELTA(t)", "2|old|C|y");
    }

    @EngineTest
    void aColumnThatCannotHoldOneIsRefused(Db db) throws Exception {
        tables(db, "int", "");
        db.refuses("SELECT * FROM LDA_DELTA(t)", "cannot hold an MD5 checksum");
    }
}
