package io.dlproxy.tck;

import static io.dlproxy.tck.CommandLineTest.dlproxy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Guest;
import io.dlproxy.tck.harness.Rows;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** A login with fewer rights than the tables' owner gets the owner's result, or is refused and writes nothing. */
class FewerRightsTest {
    private static final int SEEDS = Integer.getInteger("tck.seeds", 8) * 2;
    private static final String STAGED = "id, v, inscription_timestamp, change_data_indicator";

    private static final List<Owned> TABLES = List.of(
            new Owned("src.t", "id, v", "(1, 'a'), (2, 'B'), (3, 'c'), (5, 'e')"),
            new Owned("lda.t", STAGED, "(2, 'b', '2024-01-02', 'C')"),
            new Owned(
                    "psa.t",
                    STAGED,
                    "(1, 'a', '2024-01-01', 'C'), (2, 'x', '2024-01-01', 'C'), (3, 'c', '2024-01-01', 'C'), (4, 'd', '2024-01-01', 'C')"),
            new Owned("dw.flagged", "id, v", "(1, 'N'), (2, 'Y'), (3, 'N'), (4, 'N')"),
            new Owned("dw.kept", "id, v", "(1, 'a'), (2, 'b'), (3, 'c'), (4, 'd')"),
            new Owned("dw.old", "id, v", "(6, 'f')"),
            new Owned("dw.e", "id, v, nr", "(1, 'a', 1), (2, 'b', 2)"));

    private static final List<String> LOADS = List.of(
            "LOAD(t)",
            "LOAD(viewed)",
            "LOAD_PSA(t)",
            "LOAD_LANDING(t, force => true)",
            "MARK_DELETED(t)",
            "ARCHIVE_DELETED(t)",
            "NORMALIZE(e)");

    private static final List<String> READS = List.of(
            "LDA_DELTA(t)", "PSA_CURRENT(t)", "PSA_HISTORY(t)", "PSA_AS_OF(t, '2024-06-01')", "DELETED_KEYS(t)");

    private record Owned(String name, String columns, String rows) {}

    private static void open(Db db) throws Exception {
        for (Owned table : TABLES) {
            String more =
                    table.columns.equals(STAGED) ? ", " + Db.TECHNICAL : table.columns.endsWith("nr") ? ", nr int" : "";
            db.run("CREATE TABLE " + table.name + " (id int, v varchar(9)" + more + ")");
        }
        db.run("CREATE VIEW src.viewed AS SELECT id, v FROM src.t");
        db.catalog("""
                objects:
                  t: {key: [id], source: src.t, landing: lda.t, psa: psa.t, warehouse: [{table: dw.flagged, deletedFlag: v}, {table: dw.kept, archive: dw.old}]}
                  viewed: {key: [id], source: src.viewed, psa: psa.t}
                entities:
                  e: {table: dw.e, staging: src.t, id: nr, key: [id]}
                """);
        db.disconnect();
        assertThat(dlproxy("ddl", "--apply", "--url", db.url()).err()).isEmpty();
        reset(db);
    }

    private static void reset(Db db) throws SQLException {
        for (String journal :
                db.rows("SELECT table_name FROM information_schema.tables WHERE table_name LIKE 'landed%'")) {
            db.run("DELETE FROM dlproxy." + journal);
        }
        db.run(String.join(
                "; ",
                TABLES.stream()
                        .map(table ->
                                "DELETE FROM %1$s; INSERT INTO %1$s VALUES %2$s".formatted(table.name, table.rows))
                        .toList()));
    }

    private static List<String> state(Db db) throws SQLException {
        List<String> selects = TABLES.stream()
                .map(table -> "SELECT '%1$s', id, v, %2$s FROM %1$s"
                        .formatted(table.name, table.columns.equals(STAGED) ? "change_data_indicator" : "'-'"))
                .toList();
        return db.rows(String.join(" UNION ALL ", selects)).stream().sorted().toList();
    }

    /** A load's counts and the rows that it leaves, or a read's rows. */
    private static List<String> outcome(Db db, Connection on, String work) throws SQLException {
        if (READS.contains(work)) {
            return Rows.of(on, "SELECT * FROM " + work).stream().sorted().toList();
        }
        List<String> outcome = new ArrayList<>(Rows.of(on, "CALL dlproxy." + work));
        outcome.addAll(state(db));
        reset(db);
        return outcome;
    }

    @EngineTest(needs = Capability.LOGINS)
    void seededRightsGiveTheOwnersResultOrNone(Db db) throws Exception {
        open(db);
        List<String> works = new ArrayList<>(LOADS);
        works.addAll(READS);
        Map<String, List<String>> owners = new HashMap<>();
        for (String work : works) {
            owners.put(work, outcome(db, db.connection(), work));
        }
        List<String> before = state(db);
        Set<String> allowed = new HashSet<>();
        Set<String> refused = new HashSet<>();
        for (int seed = 0; seed < (db.isBabelfish() ? SEEDS / 4 : SEEDS); seed++) {
            try (Guest guest = new Guest(db)) {
                Rights rights =
                        new Rights(db, guest.name, new Random(31L * seed * seed + seed), seed == 0 ? 0 : 1 + seed % 3);
                rights.grant();
                guest.grantOwnTables();
                Connection connection = guest.connect();
                // To a read, the rows that a policy hides are absent, as they are to any query.
                for (String work : rights.hidesRows ? LOADS : works) {
                    String where = "%s with seed %d, after %s".formatted(work, seed, rights.sent);
                    try {
                        assertThat(outcome(db, connection, work)).as(where).isEqualTo(owners.get(work));
                        allowed.add(work);
                    } catch (SQLException refusal) {
                        // Babelfish lists a column only to a login that may select it.
                        assertThat(refusal.getMessage())
                                .as(where)
                                .containsPattern("permission|row.* security|this login"
                                        + (db.isBabelfish() ? "|has no column|lacks the column" : ""));
                        assertThat(state(db)).as(where).isEqualTo(before);
                        refused.add(work);
                    }
                }
                rights.restore();
            }
        }
        assertThat(allowed).containsAll(works);
        assertThat(refused).containsAnyElementsOf(LOADS);
    }

    /** All rights that a load could need, but for those of a few tables. */
    private static final class Rights {
        private static final List<String> VERBS = List.of("SELECT", "INSERT", "UPDATE", "DELETE");

        private final Db db;
        private final String guest;
        private final Random random;
        private final int gaps;
        private final List<String> undo = new ArrayList<>();
        final List<String> sent = new ArrayList<>();
        boolean hidesRows;

        Rights(Db db, String guest, Random random, int gaps) {
            this.db = db;
            this.guest = guest;
            this.random = random;
            this.gaps = gaps;
        }

        void grant() throws SQLException {
            db.run("GRANT SELECT ON src.viewed TO " + guest);
            for (Owned table : TABLES) {
                db.run("GRANT " + String.join(", ", VERBS) + " ON " + table.name + " TO " + guest);
                undo.add("REVOKE " + String.join(", ", VERBS) + " ON " + table.name + " FROM " + guest);
            }
            undo.add("REVOKE SELECT ON src.viewed FROM " + guest);
            for (int i = 0; i < gaps; i++) {
                withhold(pick(TABLES));
            }
            if (db.is(Engine.POSTGRESQL) && gaps > 0 && random.nextInt(8) == 0) {
                String database = db.connection().getCatalog();
                send("REVOKE TEMP ON DATABASE " + database + " FROM PUBLIC");
                undo.add("GRANT TEMP ON DATABASE " + database + " TO PUBLIC");
            }
        }

        private void withhold(Owned table) throws SQLException {
            switch (random.nextInt(db.is(Engine.POSTGRESQL) ? 4 : 2)) {
                case 0 -> send("REVOKE " + pick(VERBS) + " ON " + table.name + " FROM " + guest);
                case 1 -> {
                    String verb = pick(List.of("SELECT", "SELECT", "UPDATE"));
                    String grant = verb + " (" + pick(List.of("id", "v", table.columns)) + ") ON " + table.name;
                    send("REVOKE " + verb + " ON " + table.name + " FROM " + guest);
                    send("GRANT " + grant + " TO " + guest);
                    undo.add("REVOKE " + grant + " FROM " + guest);
                }
                default -> secure(table.name);
            }
        }

        private void secure(String table) throws SQLException {
            hidesRows = true;
            send("ALTER TABLE " + table + " ENABLE ROW LEVEL SECURITY");
            undo.add("ALTER TABLE " + table + " DISABLE ROW LEVEL SECURITY");
            for (int i = random.nextInt(3); i >= 0; i--) {
                String policy = "POLICY p" + sent.size() + " ON " + table;
                send("CREATE " + policy + pick(List.of("", "", " AS RESTRICTIVE"))
                        + pick(List.of("", "", " FOR SELECT", " FOR UPDATE", " FOR DELETE"))
                        + pick(List.of("", " TO " + guest, " TO CURRENT_USER"))
                        + pick(List.of(" USING (true)", " USING (id % 2 = 1)")));
                undo.add("DROP " + policy);
            }
        }

        private <T> T pick(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }

        private void send(String sql) throws SQLException {
            sent.add(sql);
            db.run(sql);
        }

        void restore() throws SQLException {
            db.run(undo.toArray(String[]::new));
        }
    }

    private static Connection withAllGrants(Db db, Guest guest) throws SQLException {
        db.run("GRANT ALL ON ALL TABLES IN SCHEMA src, lda, psa, dw TO " + guest.name);
        guest.grantOwnTables();
        return guest.connect();
    }

    private static void expectHidden(Connection on, String call, String table) {
        assertThatThrownBy(() -> Rows.of(on, "CALL dlproxy." + call), "%s", call)
                .hasMessageContainingAll("dlproxy: row security may hide rows of", table);
    }

    @EngineTest(Engine.POSTGRESQL)
    void aPolicyThatHidesRowsStopsALoadAndOneThatAdmitsAllDoesNot(Db db) throws Exception {
        open(db);
        assertThat(dlproxy("export", "--apply", "--url", db.url(), "t").err()).isEmpty();
        List<String> before = state(db);
        try (Guest guest = new Guest(db)) {
            Connection connection = withAllGrants(db, guest);
            for (String table : List.of("src.t", "lda.t", "psa.t")) {
                db.run(
                        "ALTER TABLE " + table + " ENABLE ROW LEVEL SECURITY",
                        "CREATE POLICY odd ON " + table + " USING (id % 2 = 1)");
                expectHidden(connection, "LOAD(t, force => true)", table);
                expectHidden(connection, "load_t()", table);
                db.run("CREATE POLICY loader ON " + table + " TO " + guest.name + " USING (true)");
            }
            assertThat(state(db)).isEqualTo(before);
            assertThat(outcome(db, connection, "LOAD(t)")).isEqualTo(outcome(db, db.connection(), "LOAD(t)"));
        }
    }

    @EngineTest(Engine.POSTGRESQL)
    void neitherAViewNorAFunctionNorOwnershipHidesThePolicy(Db db) throws Exception {
        open(db);
        try (Guest guest = new Guest(db)) {
            Connection connection = withAllGrants(db, guest);
            db.run("ALTER TABLE src.t ENABLE ROW LEVEL SECURITY", "CREATE POLICY odd ON src.t USING (id % 2 = 1)");
            assertThat(outcome(db, connection, "LOAD(viewed)")).isEqualTo(outcome(db, db.connection(), "LOAD(viewed)"));
            db.run("ALTER VIEW src.viewed SET (security_invoker = true)");
            expectHidden(connection, "LOAD(viewed)", "src.t");
            db.run(
                    "CREATE FUNCTION src.fetched() RETURNS SETOF src.t LANGUAGE plpgsql AS 'BEGIN RETURN QUERY TABLE src.t; END'",
                    "CREATE OR REPLACE VIEW src.viewed AS SELECT id, v::varchar(9) FROM src.fetched()");
            expectHidden(connection, "LOAD(viewed)", " t ");
            db.run("ALTER TABLE psa.t ENABLE ROW LEVEL SECURITY", "CREATE POLICY whole ON psa.t USING (true)");
            expectHidden(connection, "LOAD(viewed)", "src.viewed");
            db.run("ALTER TABLE src.t OWNER TO " + guest.name, "ALTER TABLE src.t FORCE ROW LEVEL SECURITY");
            expectHidden(connection, "MARK_DELETED(t)", "src.t");
            db.run("ALTER TABLE src.t OWNER TO CURRENT_USER");
        }
    }

    @EngineTest(Engine.POSTGRESQL)
    void aPolicyOnAnotherServerStopsALoadToo(Db db) throws Exception {
        open(db);
        try (Guest guest = new Guest(db)) {
            withAllGrants(db, guest);
            db.run(
                    "ALTER TABLE src.t ENABLE ROW LEVEL SECURITY",
                    "CREATE POLICY odd ON src.t USING (id % 2 = 1)",
                    "CREATE FUNCTION src.fetched() RETURNS SETOF src.t LANGUAGE plpgsql AS 'BEGIN RETURN QUERY TABLE src.t; END'",
                    "CREATE OR REPLACE VIEW src.viewed AS SELECT id, v::varchar(9) FROM src.fetched()");
            for (String table : List.of("src.t", "src.viewed")) {
                db.catalog("connections: {far: {url: '" + guest.url(db.realUrl()) + "'}}\n"
                        + "objects: {t: {key: [id], source: {connection: far, table: " + table
                        + "}, warehouse: {table: dw.kept, archive: dw.old}}}");
                expectHidden(db.connection(), "ARCHIVE_DELETED(t)", "t ");
            }
        }
    }

    @EngineTest(Engine.POSTGRESQL)
    void aSchemasOwnerCreatesItsTablesWithoutCreateOnTheDatabase(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int)", "INSERT INTO src.t VALUES (1)");
        db.objects("t: {key: [id], source: src.t, psa: own.t}");
        try (Guest guest = new Guest(db)) {
            db.run(
                    "CREATE SCHEMA own AUTHORIZATION " + guest.name,
                    "CREATE SCHEMA dlproxy AUTHORIZATION " + guest.name);
            Connection connection = withAllGrants(db, guest);
            for (String command : List.of("ddl", "export")) {
                assertThat(dlproxy(command, "--apply", "--url", guest.url(db.url()))
                                .err())
                        .isEmpty();
            }
            assertThat(Rows.of(connection, "CALL dlproxy.LOAD(t)")).containsExactly("t|1|0|0");
        }
    }
}
