package io.dlproxy.tck;

import static io.dlproxy.tck.CommandLineTest.dlproxy;
import static io.dlproxy.tck.harness.Db.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import io.dlproxy.tck.harness.TransactSqlRules;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** What {@code export} makes is read and called on the raw driver, and held against dlproxy's own. */
class ExportTest {
    private static String export(Db db) throws Exception {
        db.disconnect();
        CommandLineTest.Outcome outcome = dlproxy("export", "--apply", "--url", db.url());
        assertThat(outcome.err()).isEmpty();
        if (db.is(Engine.SQLSERVER)) {
            for (String definition :
                    db.rows("SELECT definition FROM sys.sql_modules WHERE definition LIKE '%dlproxy export%'")) {
                assertThat(TransactSqlRules.violations(definition.replaceAll("(?s)/\\*.*?\\*/", "")))
                        .isEmpty();
            }
        }
        return outcome.out();
    }

    private static List<String> raw(Db db, String sql) throws SQLException {
        return Rows.of(db.connect(db.realUrl()), sql);
    }

    /** Calls a stored procedure. The options are written as for CALL. */
    private static String call(Db db, Connection on, String procedure, String options) throws SQLException {
        return Rows.of(on, db.engine.callExported(procedure, options)).get(0);
    }

    @EngineTest
    void viewsAndFunctionsGiveTheDriversRows(Db db) throws Exception {
        Shop.open(db);
        db.psa("f", "id", "id int NOT NULL, v #text, source_timestamp #ts NOT NULL");
        db.run(
                "CREATE TABLE src.f (id int, v #text, changed #ts)",
                "CREATE TABLE dw.customer (id int)",
                "INSERT INTO dw.customer VALUES (1), (3)");
        db.insert("src.f", row(1, "a", "2024-01-01T01:00:00"), row(1, "b", "2024-01-01T02:00:00"));
        db.catalog(Files.readString(db.folder.resolve("dlproxy.yaml"))
                        .replace("source: src.customer,", "source: src.customer, warehouse: dw.customer,")
                + "  f: {psa: psa.f, changes: {table: src.f, timestamp: changed}}\n");
        export(db);
        String none = db.is(Engine.SQLSERVER) ? ", DEFAULT" : "";
        String known = db.is(Engine.DUCKDB) ? "known_at := " : "";
        Map<String, String> same = Map.of(
                "lda_delta_customer",
                "LDA_DELTA(customer)",
                "psa_current_customer",
                "PSA_CURRENT(customer)",
                "psa_history_customer",
                "PSA_HISTORY(customer)",
                "psa_joined_customer",
                "PSA_JOINED(customer)",
                "deleted_keys_customer",
                "DELETED_KEYS(customer)",
                "lda_condensed_f",
                "LDA_CONDENSED(f)",
                "lda_condensed_f_per('day')",
                "LDA_CONDENSED(f, 'day')",
                "psa_as_of_customer('2024-02-15'" + none + ")",
                "PSA_AS_OF(customer, '2024-02-15')",
                "psa_joined_as_of_customer('2024-04-01', " + known + "'2024-01-15')",
                "PSA_JOINED_AS_OF(customer, '2024-04-01', '2024-01-15')");
        for (Map.Entry<String, String> pair : same.entrySet()) {
            // Babelfish cannot send a CHAR that a function returns.
            String select = db.labels(pair.getValue()).stream()
                    .filter(label -> !db.isBabelfish() || !label.endsWith("indicator"))
                    .collect(joining(", ", "SELECT ", " FROM "));
            assertThat(raw(db, select + "dlproxy." + pair.getKey()))
                    .as(pair.getKey())
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(db.rows(select + pair.getValue()));
        }
        db.disconnect();
        assertThat(dlproxy("check", "--url", db.url()).out()).doesNotContain("stale");
        assertThat(export(db)).contains("unchanged").doesNotContain("created", "updated");
    }

    @EngineTest(needs = Capability.SESSION_TIME_ZONE)
    void aFunctionTakesAnyKindOfMomentInAnySessionZone(Db db) throws Exception {
        db.psa("t", "id", "id int NOT NULL, v int");
        db.insert("psa.t", row(1, 1, "2024-01-01T23:30:00", "C"), row(1, 2, "2024-01-02T00:30:00", "C"));
        db.objects("t: {psa: psa.t, clock: Europe/Amsterdam}");
        export(db);
        Connection raw = db.connect(db.realUrl());
        db.run(raw, "SET TimeZone = 'Asia/Tokyo'");
        List<String> midnights = List.of(
                "'2024-01-02'",
                "'2024-01-02 01:00:00+02:00'",
                "DATE '2024-01-02'",
                "TIMESTAMP '2024-01-02 00:00:00'",
                "TIMESTAMPTZ '2024-01-01 23:00:00+00'");
        String query = "SELECT v FROM dlproxy.psa_as_of_t(%s)";
        String known = db.is(Engine.DUCKDB) ? ", known_at := " : ", ";
        assertThat(Rows.of(raw, query.formatted("now()"))).containsExactly("2");
        for (String midnight : midnights) {
            for (String arguments : List.of(
                    midnight,
                    "now()" + known + midnight,
                    midnight + known + "now()",
                    midnight + known + "'2024-02-01'")) {
                assertThat(Rows.of(raw, query.formatted(arguments)))
                        .as(arguments)
                        .containsExactly("1");
            }
        }
    }

    @EngineTest(Engine.SQLSERVER)
    void aFunctionConvertsAnOffsetIntoUtc(Db db) throws Exception {
        db.psa("t", "id", "id int NOT NULL, v int");
        db.insert("psa.t", row(1, 1, "2024-01-01T23:30:00", "C"), row(1, 2, "2024-01-02T00:30:00", "C"));
        db.objects("t: {psa: psa.t}");
        export(db);
        for (String arguments : List.of(
                "'2024-01-02', DEFAULT",
                "'2024-01-02 02:00:00+02:00', DEFAULT",
                "SYSDATETIMEOFFSET(), '2024-01-02 02:00:00+02:00'")) {
            assertThat(raw(db, "SELECT v FROM dlproxy.psa_as_of_t(" + arguments + ")"))
                    .as(arguments)
                    .containsExactly("1");
        }
    }

    @EngineTest(needs = Capability.STORED_PROCEDURES)
    void aProcedureAndAFunctionConvertAnOffsetIntoANamedClock(Db db) throws Exception {
        boolean sqlServer = db.is(Engine.SQLSERVER);
        db.run("CREATE TABLE src.t (id int PRIMARY KEY, v int)", "INSERT INTO src.t VALUES (1, 0)");
        db.psa("t", "id", "id int NOT NULL, v int");
        db.objects("t: {source: src.t, psa: psa.t, clock: " + db.engine.zone("Europe/Amsterdam") + "}");
        export(db);
        Connection raw = db.connect(db.realUrl());
        db.setTimeZone(raw, "Asia/Tokyo");
        for (String at : List.of("'2024-01-01 10:00:00'", "'2024-01-02 10:00:00+05:00'")) {
            db.run(raw, "UPDATE src.t SET v = v + 1", db.engine.callExported("load_t", "at => " + at));
        }
        db.expect("SELECT v, inscription_timestamp FROM psa.t", "1|2024-01-01T10:00", "2|2024-01-02T06:00");
        String asOf = "SELECT v FROM dlproxy.psa_as_of_t(%s" + (sqlServer ? ", DEFAULT)" : ")");
        assertThat(Rows.of(raw, asOf.formatted("'2024-01-02 09:00:00+05:00'"))).containsExactly("1");
        assertThat(Rows.of(raw, asOf.formatted("'2024-01-02 09:00:00'"))).containsExactly("2");
        if (!sqlServer) {
            db.run(raw, "UPDATE src.t SET v = 3", "CALL dlproxy.load_t(at => now())");
            db.expect(
                    "SELECT v FROM psa.t WHERE now() AT TIME ZONE 'Europe/Amsterdam' - inscription_timestamp BETWEEN '0' AND '10 minutes'",
                    "3");
        }
    }

    @EngineTest
    void thePrintedScriptRunsAgainAndWhatIsNotOursIsSpared(Db db) throws Exception {
        db.psa("t", "id", "id int NOT NULL");
        db.objects("t: {psa: psa.t}");
        export(db);
        for (String sql :
                dlproxy("export", "--url", db.url()).out().split(db.is(Engine.SQLSERVER) ? "\nGO\n\n" : "\0", -1)) {
            if (!sql.isBlank()) {
                db.run(db.connect(db.realUrl()), sql);
            }
        }
        db.run("DROP VIEW dlproxy.psa_current_t", "CREATE TABLE dlproxy.psa_current_t (mine int)");
        db.disconnect();
        assertThat(dlproxy("export", "--apply", "--url", db.url()).err())
                .contains("dlproxy.psa_current_t exists, and no export made it");
        assertThat(db.labels("dlproxy.psa_current_t")).containsExactly("mine");
    }

    @EngineTest
    void aChangedTableIsExportedAgain(Db db) throws Exception {
        db.notOnBabelfish("cannot alter a view or a function");
        db.psa("t", "id", "id int NOT NULL");
        db.objects("t: {psa: psa.t}");
        export(db);
        db.run("ALTER TABLE psa.t ADD note int");
        assertThat(export(db)).containsPattern("psa_history_t +updated").containsPattern("psa_as_of_t +updated");
        assertThat(db.labels("dlproxy.psa_history_t")).endsWith("note", "timeline_from", "timeline_to");
    }

    /** Two like sets of tables: the driver loads one, and the stored procedures the other. */
    @EngineTest(needs = Capability.STORED_PROCEDURES)
    void proceduresLoadWhatTheDriverLoads(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int, name #text, city #text)");
        StringBuilder objects = new StringBuilder("objects:\n");
        StringBuilder entities = new StringBuilder("entities:\n");
        for (String side : List.of("a", "b")) {
            db.run(
                    "CREATE TABLE dw.flagged_" + side + " (id int, gone char(1))",
                    "INSERT INTO dw.flagged_" + side + " VALUES (1, 'N'), (2, 'N'), (3, 'N')");
            objects.append(
                    "  X: {key: [id], source: src.t, landing: lda.X, psa: psa.X, warehouse: {table: dw.flagged_X, deletedFlag: gone, archive: dw.old_X}}\n"
                            .replace("X", side));
            entities.append("""
                      city_X: {table: dw.city_X, id: nr, key: [name]}
                      person_X: {table: dw.person_X, staging: src.t, id: nr, key: [id], references: {city_nr: {entity: city_X, columns: [city]}}}
                    """.replace("X", side));
        }
        db.catalog(objects.toString() + entities);
        assertThat(dlproxy("ddl", "--apply", "--url", db.url()).exitCode()).isZero();
        export(db);
        Connection raw = db.connect(db.realUrl());
        db.insert("src.t", row(1, "a", "Bern"), row(2, "b", null), row(3, "c", "Chur"));
        assertThat(call(db, raw, "load_b", "at => '2024-01-01', audit_trail_id => 7"))
                .isEqualTo("b|" + db.call("LOAD(a, at => '2024-01-01', audit_trail_id => 7)"));
        assertThat(call(db, raw, "normalize_person_b", ""))
                .isEqualTo("person_b|" + db.call("NORMALIZE(person_a)"))
                .endsWith("|3|0|0");

        db.run("DELETE FROM src.t WHERE id > 1", "UPDATE src.t SET name = 'A'");
        raw.setAutoCommit(false);
        assertThatThrownBy(() -> call(db, raw, "load_b", "")).hasMessageContaining("would delete 2 of the 3 live keys");
        raw.rollback();
        raw.setAutoCommit(true);
        assertThatThrownBy(() -> call(db, raw, "mark_deleted_b", ""))
                .hasMessageContaining("would delete 2 of the 3 live keys");
        assertThat(call(db, raw, "load_landing_b", "force => true, audit_trail_id => 8"))
                .isEqualTo("b|" + db.call("LOAD_LANDING(a, force => true, audit_trail_id => 8)"))
                .endsWith("|0|1|2");
        for (String procedure : List.of("load_psa", "mark_deleted", "archive_deleted")) {
            assertThat(call(db, raw, procedure + "_b", "force => true"))
                    .isEqualTo("b|" + db.call(procedure + "(a, force => true)"))
                    .endsWith("|2");
        }
        assertThat(call(db, raw, "load_b", "")).isEqualTo("b|0|0|0");
        for (String query : List.of(
                "SELECT id, name, city, change_data_indicator, audit_trail_id, checksum FROM psa.X",
                "SELECT * FROM dw.flagged_X",
                "SELECT * FROM dw.old_X",
                "SELECT p.id, p.name, c.name FROM dw.person_X p JOIN dw.city_X c ON c.nr = p.city_nr")) {
            db.query(query.replace("X", "b"))
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(db.rows(query.replace("X", "a")));
        }
        db.expect("SELECT COUNT(*) FROM psa.b WHERE inscription_timestamp = '2024-01-01'", "3");
    }

    @EngineTest
    void checkNamesStaleExportsAndBrokenOldNames(Db db) throws Exception {
        db.psa("t", "id", "id int NOT NULL");
        db.objects("t: {psa: psa.t}", "gone: {psa: psa.t}");
        export(db);
        db.run("ALTER TABLE psa.t ADD note int");
        db.catalog("objects: {t: {psa: psa.t}}\nviews:\n  dw.old: PSA_CURRENT(gone)");
        db.disconnect();
        assertThat(dlproxy("check", "--url", db.url()).out())
                .contains(
                        "dlproxy.psa_current_t is stale. Run export --apply.",
                        "dlproxy.psa_current_gone is stale, and this catalog no longer gives it",
                        "dlproxy.yaml:3: there is no object 'gone'");
    }
}
