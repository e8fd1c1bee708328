package io.dlproxy.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Snapshot;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** After an erasure, no column of any table holds one of the key's values. */
class ErasureSearchTest {
    private static final String KEY = "Quillfeather";

    /** Hers alone. The last was only ever refused, and so is in errors only. */
    private static final List<String> VALUES = List.of(KEY, "Larkspur Lane", "Wren Walk", "Forbidden Field");

    private static void expectNoTrace(Db db, List<String> values) throws SQLException {
        Snapshot all = Snapshot.of(db.connection());
        assertThat(all.tables()).containsKey(Snapshot.LOG);
        assertThat(all.search("Bystander")).isNotEmpty();
        values.forEach(value -> assertThat(all.search(value)).as(value).isEmpty());
    }

    private static void applyDdl(Db db) throws SQLException {
        db.disconnect();
        assertThat(CommandLineTest.dlproxy("ddl", "--apply", "--url", db.url()).err())
                .isEmpty();
    }

    /** A checksum tells of the values too, to anyone who can guess them. */
    private static List<String> withChecksums(Db db) throws SQLException {
        List<String> checksums = db.rows("SELECT checksum FROM psa.p WHERE LOWER(id) = LOWER('" + KEY + "')");
        assertThat(checksums).isNotEmpty();
        return Stream.concat(VALUES.stream(), checksums.stream()).toList();
    }

    @EngineTest
    void notInTheLandingTableTheWarehouseOrTheLog(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.p (id #loose, street #text)",
                "CREATE TABLE dw.flagged (person #loose, street #text, gone int)",
                "CREATE TABLE dw.kept (id #loose, street #text)",
                "CREATE TABLE psa.p (id #loose NOT NULL, street #text CHECK (street <> 'Forbidden Field'), "
                        + Db.TECHNICAL + ", checksum #hash)");
        db.objects("p: {key: [id], source: src.p, landing: lda.p, psa: psa.p, maxDeleteShare: 1, warehouse: ["
                + "{table: dw.flagged, key: [person], deletedFlag: gone}, {table: dw.kept, archive: dw.old}]}");
        applyDdl(db);
        db.insert("dw.flagged", Db.row(KEY, "Wren Walk", 0), Db.row("Bystander", "High Street", 0));
        db.insert("dw.kept", Db.row(KEY, "Wren Walk"), Db.row("Bystander", "High Street"));
        db.insert("src.p", Db.row("Bystander", "High Street"), Db.row(KEY, "Larkspur Lane"));
        db.call("LOAD(p)", "2|0|0");
        db.run("UPDATE src.p SET id = UPPER(id), street = 'Wren Walk' WHERE street = 'Larkspur Lane'");
        db.call("LOAD(p)", "0|1|0");

        db.run("UPDATE src.p SET street = 'Forbidden Field' WHERE street = 'Wren Walk'");
        assertThatThrownBy(() -> db.call("LOAD(p)"))
                .isInstanceOf(SQLException.class); // by the database, whose error may quote the row
        db.insert("src.p", Db.row(KEY, "Wren Walk"));
        db.refuses("CALL dlproxy.LOAD(p)", "different rows");
        db.refuses("CALL dlproxy.ERASE(p, '" + KEY + "')", "force");

        db.run("DELETE FROM src.p WHERE id <> 'Bystander'");
        db.call("LOAD(p)", "0|0|1");
        db.call("MARK_DELETED(p)", "0|0|1");
        db.call("ARCHIVE_DELETED(p)", "0|0|1");
        db.insert("dw.kept", Db.row(KEY, "Larkspur Lane"));
        List<String> values = withChecksums(db);

        db.call("ERASE(p, '" + KEY.toLowerCase(Locale.ROOT) + "')");
        expectNoTrace(db, values);
        db.expect("SELECT COUNT(*) FROM dlproxy.load_log WHERE status = 'failed'", "3");
        for (int load = 0; load < 3; load++) {
            db.call("UNDO_LOAD(p)");
            expectNoTrace(db, values);
        }
        db.expect("SELECT * FROM psa.p");
    }

    @EngineTest
    void notInWhatIsKeptOfAFeed(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.p (id #text, street #text, changed #ts, op char(1))",
                "CREATE TABLE dw.other (id #text)");
        db.insert("dw.other", Db.row("Bystander"));
        db.objects(
                "p: {key: [id], changes: {table: src.p, timestamp: changed, indicator: op}, landing: lda.p, psa: psa.p}");
        applyDdl(db);
        List<List<Object>> rows = List.of(
                Db.row(KEY, "Larkspur Lane", "2024-01-01", "I"),
                Db.row(KEY, "Larkspur Lane", "2024-01-03", "U"), // a repeat, which the PSA does not get
                Db.row(KEY, "Wren Walk", "2024-01-04", "D"),
                Db.row(KEY, "Forbidden Field", "2024-01-05", "D"));
        for (List<Object> row : rows) {
            db.insert("src.p", row);
            db.call("LOAD(p)");
            db.run("DELETE FROM src.p");
        }
        List<String> values = withChecksums(db);

        db.call("ERASE(p, '" + KEY + "')");
        expectNoTrace(db, values);
        for (int load = 0; load < rows.size(); load++) {
            db.call("UNDO_LOAD(p)");
            expectNoTrace(db, values);
        }
    }

    @EngineTest(needs = Capability.STORED_PROCEDURES)
    void norAfterExportedProcedures(Db db) throws Exception {
        db.run("CREATE TABLE src.p (id #text, street #text)");
        db.objects("p: {key: [id], source: src.p, landing: lda.p, psa: psa.p}");
        applyDdl(db);
        assertThat(CommandLineTest.dlproxy("export", "--apply", "--url", db.url())
                        .exitCode())
                .isZero();
        Connection real = db.connect(db.realUrl());
        String load = db.engine.callExported("load_p", "");
        db.insert("src.p", Db.row("Bystander", "High Street"), Db.row(KEY, "Larkspur Lane"));
        db.run(real, load, "UPDATE src.p SET street = 'Wren Walk' WHERE street = 'Larkspur Lane'", load);
        db.insert("src.p", Db.row(KEY, "Forbidden Field"));
        assertThatThrownBy(() -> db.run(real, load)).hasMessageContaining(KEY);
        db.run("DELETE FROM src.p WHERE id <> 'Bystander'");
        List<String> values = withChecksums(db);

        db.run(real, db.engine.callExported("erase_p", "'" + KEY + "'"));
        expectNoTrace(db, values);
        db.run(real, db.engine.callExported("undo_load_p", ""));
        expectNoTrace(db, values);
        db.expect("SELECT id FROM lda.p", "Bystander");
    }
}
