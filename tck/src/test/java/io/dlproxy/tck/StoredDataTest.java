package io.dlproxy.tck;

import static io.dlproxy.tck.CommandLineTest.dlproxy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.dlproxy.tck.CommandLineTest.Outcome;
import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Manual;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Opens the warehouses under src/test/resources/stored, which commit 3ef3f2a wrote. Those files never change. */
class StoredDataTest {
    private static final Path STORED = Path.of("src/test/resources/stored");
    private static final List<String> CHECKSUMMED = List.of("typed", "typed_vdw", "converted", "converted_vdw");
    private static final List<String> OBJECTS =
            List.of("typed", "typed_vdw", "converted", "converted_vdw", "price", "sale");

    private static void open(Db db) throws Exception {
        // Babelfish hashes nvarchar as UTF-8, so SQL Server takes the stored checksums for an unknown recipe's.
        boolean foreignChecksums = db.is(Engine.SQLSERVER) && !db.isBabelfish();
        db.catalog(Files.readString(STORED.resolve("catalog.yaml"))
                + (foreignChecksums ? "conventions: {checksumRecipe: exact}\n" : ""));
        String script = Files.readString(STORED.resolve(db.engine.name().toLowerCase(Locale.ROOT) + ".sql"));
        db.run(script.split(";\n\n", -1));
    }

    /** As the database spells them, where it can: the drivers cannot read every value, such as the time 24:00. */
    private static List<String> wholeRows(Db db, String from) throws Exception {
        String query = "SELECT * FROM " + from;
        return db.rows(db.is(Engine.SQLSERVER) ? query : "SELECT CAST(t AS varchar) FROM (" + query + ") AS t");
    }

    @EngineTest
    void readsGiveTheSameRows(Db db) throws Exception {
        open(db);
        for (String answer : Files.readString(STORED.resolve("answers.txt")).split("\n\n", -1)) {
            List<String> lines = answer.lines().toList();
            db.query(lines.get(0)).containsExactlyInAnyOrderElementsOf(lines.subList(1, lines.size()));
        }
        for (String object : CHECKSUMMED) {
            assertThat(wholeRows(db, "PSA_CURRENT(" + object + ")"))
                    .hasSize(4)
                    .containsExactlyInAnyOrderElementsOf(wholeRows(
                            db,
                            "psa." + object
                                    + " WHERE id IN (2, 3, 4) OR (id = 1 AND inscription_timestamp > '2024-01-15')"));
        }
    }

    @EngineTest
    void aLoadAddsNothing(Db db) throws Exception {
        open(db);
        List<String> before = history(db);
        db.call("LOAD_PSA(typed)", "0|0|0");
        db.call("LOAD_PSA(price)", "0|0|0");
        for (String object : OBJECTS) {
            db.call("LOAD(" + object + ")", "0|0|0");
        }
        db.call("NORMALIZE(schedule)", "0|0|0");
        assertThat(history(db)).containsExactlyInAnyOrderElementsOf(before);
    }

    private static List<String> history(Db db) throws Exception {
        List<String> rows = new ArrayList<>(wholeRows(db, "dw.station"));
        rows.addAll(wholeRows(db, "dw.schedule"));
        for (String object : OBJECTS) {
            rows.addAll(wholeRows(db, "psa." + object));
        }
        return rows;
    }

    @EngineTest
    void theSameRowsGetTheSameChecksums(Db db) throws Exception {
        assumeTrue(
                !db.is(Engine.SQLSERVER) || db.isBabelfish(),
                "the stored checksums are Babelfish's, which hashes nvarchar as UTF-8");
        open(db);
        db.run("DELETE FROM lda.typed", "DELETE FROM lda.price");
        for (String object : OBJECTS) {
            String checksums = "SELECT checksum FROM PSA_CURRENT(" + object + ")";
            List<String> stored = db.rows(checksums);
            db.run("DELETE FROM psa." + object);
            db.call("LOAD(" + object + ")");
            db.query(checksums).isNotEmpty().containsExactlyInAnyOrderElementsOf(stored);
        }
    }

    /** The feed's timestamp has a zone, and the PSA's source timestamp has none. */
    @EngineTest
    void theHistoryGoesOn(Db db) throws Exception {
        open(db);
        db.run(
                "INSERT INTO src.price VALUES ('a', 4, '2024-03-01 14:00:00+02:00', 1, 'U')",
                "UPDATE src.typed SET c_int4 = 7 WHERE id = 2",
                "UPDATE src.converted SET wider_int = 8 WHERE id = 2");
        for (String object : CHECKSUMMED) {
            db.call("LOAD(" + object + ")", "0|1|0");
        }
        db.call("LOAD(price)", "0|1|0");
        db.expect("SELECT code, amount, source_timestamp FROM PSA_CURRENT(price)", "a|4|2024-03-01T12:00");
    }

    /** Loaded from Tokyo, the first release stored the feed's moments as that city's clocks showed them. */
    @EngineTest(needs = {Capability.SESSION_TIME_ZONE, Capability.INTERVALS})
    void theChangelogsStepMendsAFeedThatWasLoadedFromAnotherZone(Db db) throws Exception {
        open(db);
        List<String> history = wholeRows(db, "psa.price");
        String step = Manual.example("CHANGELOG.md", "sql", "UPDATE psa.price");
        for (String table : List.of("psa.price", "lda.price")) {
            db.run(
                    "UPDATE " + table + " SET source_timestamp = source_timestamp + INTERVAL '9 hours'",
                    step.replace("psa.price", table));
        }
        db.call("LOAD(price)", "0|0|0");
        assertThat(wholeRows(db, "psa.price")).containsExactlyInAnyOrderElementsOf(history);
    }

    @EngineTest
    void anExportIsKnownByItsMark(Db db) throws Exception {
        db.notOnBabelfish("has no ALTER VIEW");
        open(db);
        db.disconnect();
        Outcome export = dlproxy("export", "--url", db.url(), "--apply", "sale");
        assertThat(export.err()).isEmpty();
        assertThat(export.out()).containsPattern("psa_current_sale +(updated|unchanged)");
        db.expect("SELECT id, code FROM dlproxy.psa_current_sale", "1|b", "2|b");
    }
}
