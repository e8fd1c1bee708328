package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Each error names the cause and the mend, and the connection stays usable. */
class BadInputTest {
    @EngineTest
    void wrongCallsSayHowToCall(Db db) throws Exception {
        Shop.open(db);
        db.refuses("SELECT * FROM PSA_CURRENT(custmer)", "no object 'custmer'", "Did you mean 'customer'?");
        db.refuses("SELECT * FROM dlproxy.psa_current_custmer", "Did you mean 'customer'?");
        db.refuses("SELECT * FROM PSA_CURRENT()", "PSA_CURRENT(object)");
        db.refuses("SELECT * FROM PSA_AS_OF(customer)", "PSA_AS_OF(object, at [, known_at])");
        db.refuses("SELECT * FROM PSA_AS_OF(customer, 1 + 1)", "only literals");
        db.refuses("SELECT * FROM PSA_AS_OF(customer, '2024-02-30')", "'2024-02-30' is no date");
        db.refuses("SELECT * FROM PSA_AS_OF(customer, '2024-01-01''; DROP TABLE psa.customer --')", "is no date");
        db.refuses("SELECT * FROM LDA_DELTA(category)", "dlproxy.yaml:4", "`source: src.category`");
        db.refuses("SELECT * FROM LDA_CONDENSED(customer)", "`changes: {");
        db.refuses("SELECT * FROM DELETED_KEYS(customer)", "`warehouse: {");
    }

    @EngineTest
    void aBadSourceKeyIsNamed(Db db) throws Exception {
        Shop.open(db);
        db.insert("src.customer", row(2, "b", 2), row(4, "d", 1));
        db.expect("SELECT id FROM LDA_DELTA(customer)", "1", "3", "4");
        db.insert("src.customer", row(2, "b ", 2)); // beside two rows that equal the PSA's
        db.refuses(
                "SELECT * FROM LDA_DELTA(customer)",
                "src.customer has different rows for the key (id=2)",
                "Remove all but one");
        db.refuses("SELECT COUNT(*) FROM LDA_DELTA(customer)", "(id=2)");
        db.run("DELETE FROM src.customer WHERE id = 2");
        db.insert("src.customer", row(null, "x", 1));
        db.refuses("SELECT COUNT(*) FROM LDA_DELTA(customer)", "the key (id=NULL)", "cannot be NULL");
    }

    @EngineTest
    void aNullKeyPartIsNamedEvenUnderAUniqueIndex(Db db) throws Exception {
        db.run("CREATE TABLE src.t (a int, b #text, UNIQUE (a, b))");
        db.psa("t", "a, b", "a int NOT NULL, b #text NOT NULL");
        db.objects("t: {source: src.t, psa: psa.t}");
        db.insert("src.t", row(1, "x"), row(7, null));
        db.refuses("SELECT COUNT(*) FROM LDA_DELTA(t)", "(a=7, b=NULL)");
    }

    @EngineTest
    void aColumnThatOnlyOneSideHasIsNamed(Db db) throws Exception {
        Shop.open(db);
        db.expect("SELECT COUNT(*) FROM LDA_DELTA(customer)", "3");
        db.run("ALTER TABLE src.customer ADD loyalty int");
        db.refuses("SELECT * FROM LDA_DELTA(customer)", "loyalty", "`ignore:`");
        db.run("ALTER TABLE src.customer DROP COLUMN name");
        db.refuses("SELECT * FROM LDA_DELTA(customer)", "no longer has name", "`columns: {name: loyalty}`");
    }

    @EngineTest
    void aBrokenObjectStopsNoOther(Db db) throws Exception {
        Shop.open(db);
        db.objects(
                "good: {psa: psa.customer}",
                "typo: {pas: psa.customer}",
                "lost: {psa: psa.nothing}",
                "keyless: {psa: psa.customer, key: [idd]}",
                "timeless: {psa: psa.customer, timeline: name}",
                "plain: {psa: src.customer, key: [id]}",
                "ping: {psa: psa.customer, references: {pong: {columns: [id]}}}",
                "pong: {psa: psa.category, references: {ping: {columns: [id]}}}",
                "wide: {psa: psa.customer, references: {good: {columns: [id, name]}}}");
        db.refuses("SELECT * FROM PSA_CURRENT(typo)", "dlproxy.yaml:4", "unknown key 'pas'", "Did you mean 'psa'?");
        db.refuses("SELECT * FROM PSA_CURRENT(lost)", "no table or view psa.nothing");
        db.refuses("SELECT * FROM PSA_CURRENT(keyless)", "no column 'idd'", "Did you mean 'id'?");
        db.refuses("SELECT * FROM PSA_CURRENT(timeless)", "date or timestamp");
        db.refuses("SELECT * FROM PSA_CURRENT(plain)", "no column 'INSCRIPTION_TIMESTAMP'", "`inscriptionTimestamp:`");
        db.refuses("SELECT * FROM PSA_JOINED(ping)", "dlproxy.yaml:10", "ping -> pong -> ping");
        db.refuses("SELECT * FROM PSA_JOINED(wide)", "one column for each of [id]");
        db.expect("SELECT COUNT(*) FROM PSA_CURRENT(good)", "3");
    }

    @EngineTest
    void aBrokenCatalogStopsNoOrdinarySqlAndIsMendedAtOnce(Db db) throws Exception {
        Shop.open(db);
        Path file = db.catalog("objects:\n  customer: {psa: psa.customer\n");
        db.expect("SELECT COUNT(*) FROM psa.customer", "4");
        db.refuses("SELECT * FROM PSA_CURRENT(customer)", "dlproxy.yaml:3", "not valid YAML");
        Files.writeString(file, "objects:\n  customer: {psa: psa.customer}\n");
        db.expect("SELECT COUNT(*) FROM PSA_CURRENT(customer)", "3");
    }

    @EngineTest
    void writingToAVirtualObjectIsRefused(Db db) throws Exception {
        Shop.open(db);
        List<String> writes = new ArrayList<>(List.of(
                "DELETE FROM PSA_CURRENT(customer)",
                "UPDATE dlproxy.psa_current_customer SET name = 'x'",
                "INSERT INTO dlproxy.psa_history_customer (id) VALUES (1)"));
        if (db.has(Capability.UPDATABLE_CTES)) {
            writes.addAll(List.of(
                    "UPDATE c SET name = 'x' FROM PSA_CURRENT(customer) c",
                    "WITH c AS (SELECT * FROM PSA_HISTORY(customer)) DELETE FROM c"));
        }
        for (String write : writes) {
            db.refuses(write, "cannot be written to");
        }
        db.expect("SELECT COUNT(*) FROM psa.customer WHERE name <> 'x'", "4");
    }

    @EngineTest
    void theDatabasesOwnErrorsComeThroughUnchanged(Db db) throws Exception {
        Shop.open(db);
        Connection raw = db.connect(db.realUrl());
        for (String sql : List.of(
                "SELEKT psa_current(customer)",
                "SELECT * FROM dlproxy.nothing",
                "SELECT 'never closed FROM LDA_DELTA(customer)")) {
            SQLException expected = catchThrowableOfType(SQLException.class, () -> Rows.of(raw, sql));
            db.refuses(sql, expected.getMessage())
                    .isExactlyInstanceOf(expected.getClass())
                    .hasMessage(expected.getMessage());
        }
    }
}
