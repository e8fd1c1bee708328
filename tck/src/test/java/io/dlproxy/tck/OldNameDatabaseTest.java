package io.dlproxy.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import java.sql.Connection;

/** An old name belongs to one database. The virtual object has 1, 2 and 3, and another database's own table 7. */
class OldNameDatabaseTest {
    private static final String READ = "SELECT id FROM dw.customer";

    private final String other = "dlproxy_other_" + Long.toHexString(System.nanoTime());

    /** Makes the other database, and gives its real URL. */
    static String openOther(Db db, String name) throws Exception {
        String url = db.database(name, "");
        try (Connection connection = db.connect(url)) {
            db.run(
                    connection,
                    "CREATE SCHEMA dw",
                    "CREATE TABLE dw.customer (id int)",
                    "INSERT INTO dw.customer VALUES (7)");
        }
        return url;
    }

    private static void catalog(Db db, String psa, String oldName) throws Exception {
        db.catalog("objects: {customer: {psa: %s}}\nviews: {%s: PSA_CURRENT(customer)}".formatted(psa, oldName));
    }

    @EngineTest
    void aConnectionToAnotherDatabaseReadsItsOwnTable(Db db) throws Exception {
        OldNamesTest.open(db);
        assertThat(Rows.of(db.connect(db.url(openOther(db, other))), READ)).containsExactly("7");
        db.expect(READ, "1", "2", "3");
    }

    @EngineTest(needs = Capability.CROSS_DATABASE_READS)
    void theNameStaysWithItsDatabaseWhenTheConnectionMovesOn(Db db) throws Exception {
        OldNamesTest.open(db);
        openOther(db, other);
        String home = db.connection().getCatalog();
        catalog(db, home + ".psa.customer", "dw.customer");
        db.attach(other);
        db.expect("SELECT id FROM " + other + ".dw.customer", "7");
        db.run("USE " + other);
        db.expect(READ, "7");
        db.expect("SELECT id FROM " + home + ".dw.customer", "1", "2", "3");

        catalog(db, "psa.customer", "dw.customer");
        db.attach(other);
        db.run("USE " + other);
        db.expect(READ, "7");
        db.refuses("SELECT id FROM " + home + ".dw.customer", "is an old name in another database");
    }

    @EngineTest(needs = Capability.CROSS_DATABASE_READS)
    void aNameMayStateItsDatabase(Db db) throws Exception {
        OldNamesTest.open(db);
        openOther(db, other);
        catalog(db, db.connection().getCatalog() + ".psa.customer", other + ".dw.customer");
        db.attach(other);
        db.expect(READ, "99");
        db.expect("SELECT id FROM " + other + ".dw.customer", "1", "2", "3");
        db.run("USE " + other);
        db.expect(READ, "1", "2", "3");
    }

    @EngineTest(Engine.SQLSERVER)
    void theUrlsDatabaseMayHaveItsPsaInAnother(Db db) throws Exception {
        OldNamesTest.open(db);
        String url = openOther(db, other);
        catalog(db, db.connection().getCatalog() + ".psa.customer", "dw.customer");
        assertThat(Rows.of(db.connect(db.url(url)), READ)).containsExactlyInAnyOrder("1", "2", "3");
    }

    @EngineTest
    void aPsaThatCannotBeSeenDoesNotBringTheFrozenTableBack(Db db) throws Exception {
        OldNamesTest.open(db);
        db.run("DROP TABLE psa.customer");
        db.refuses(READ, "psa.customer");
    }
}
