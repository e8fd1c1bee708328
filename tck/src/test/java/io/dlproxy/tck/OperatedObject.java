package io.dlproxy.tck;

import static io.dlproxy.tck.CommandLineTest.dlproxy;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Snapshot;
import io.dlproxy.tck.model.DriftingSource;
import io.dlproxy.tck.model.LoadModel;
import io.dlproxy.tck.model.LoadModel.Counts;
import io.dlproxy.tck.model.LoadModel.Version;
import io.dlproxy.tck.model.Model;
import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One object that is operated at random, in the database and in the model, which are compared after each step. */
final class OperatedObject {
    /** How many loads an object with a landing table or a feed can go back. */
    private static final int UNDO_DEPTH = 10;

    private static final LocalDateTime START = LocalDateTime.of(2024, 1, 1, 0, 0);

    /** A load that is not undone: its place in the log and among the loads, and the database before it. */
    private record Load(int logged, int number, Snapshot before) {}

    private final Db db;
    private final String name;
    private final boolean feed;
    private final boolean landing;
    private final boolean evolves;

    /** Whether the landing table has a checksum, which another program then fills by its own recipe. */
    private final boolean landsChecksums;

    private final Random random;
    private final DriftingSource source;
    private final LoadModel model;
    private final List<String> story = new ArrayList<>();
    private final List<String> log = new ArrayList<>();
    private final Deque<Load> loads = new ArrayDeque<>();

    /** The keys that were erased, and not delivered since. */
    private final Set<String> erased = new HashSet<>();

    private List<Version> delivered = List.of();
    private List<String> ignored = List.of();

    /** Whether the source's columns have changed since the tables last followed them. */
    private boolean drifted;

    private int loadCount;

    /** Up to this load, something has happened since that an undo leaves in place. */
    private int disturbed;

    private int day;

    OperatedObject(Db db, int seed, boolean feed, boolean landing, boolean evolves) {
        this.db = db;
        this.name = "t" + seed;
        this.feed = feed;
        this.landing = landing;
        this.evolves = evolves;
        this.landsChecksums = landing && seed % 3 == 0;
        this.random = new Random(Objects.hash(seed, feed, landing));
        this.source = new DriftingSource(random, name);
        this.model = new LoadModel(feed, landing);
    }

    List<String> story() {
        return story;
    }

    void create() throws Exception {
        writeCatalog();
        defineSource();
        if (!evolves || (landing && !landsChecksums)) {
            applyDdl();
        }
        if (landing && !landsChecksums) {
            db.run("ALTER TABLE lda." + name + " DROP COLUMN checksum");
        }
        load();
    }

    private void writeCatalog() throws IOException {
        ignored = source.dropped();
        db.objects(("@: {key: [id], psa: psa.@, maxDeleteShare: 1, evolve: " + evolves + ", ignore: " + ignored
                        + (feed ? ", changes: {table: src.@, timestamp: changed, indicator: op}" : ", source: src.@")
                        + (landsChecksums ? ", checksumRecipe: exact" : "") + (landing ? ", landing: lda.@}" : "}"))
                .replace("@", name));
    }

    /** Keeps the search of all tables short. */
    void drop() throws SQLException {
        for (String table : Snapshot.of(db.connection()).tables().keySet()) {
            if (table.endsWith("." + name)) {
                db.run("DROP TABLE " + table);
            }
        }
    }

    void step() throws Exception {
        switch (random.nextInt(landing ? 17 : 12)) {
            case 0, 1 -> changeColumn();
            case 2, 3 -> undo();
            case 4 -> erase();
            case 5 -> loadConflictingRows();
            case 12 -> loadLanding();
            case 13 -> load("LOAD_PSA", "", model::loadPsa);
            case 14, 15 -> landForeignRows();
            case 16 -> deleteByHand();
            default -> load();
        }
        compare();
    }

    void undoAll() throws SQLException {
        while (canUndo()) {
            undo();
            compare();
        }
    }

    private void changeColumn() throws Exception {
        int change = random.nextInt(3);
        String added = change == 0 ? source.addColumn() : "";
        if (change == 1) {
            source.widenColumn();
        } else if (change == 2) {
            source.dropColumn();
        }
        if (change == 0 || drifted) { // beside a new column, a dropped one passes for renamed unless it is ignored
            writeCatalog();
        }
        story.add("ALTER to (" + source.definitions() + ")");
        defineSource();
        if (!evolves) {
            if (!added.isEmpty()) {
                fail("LOAD", "", added, "ddl --apply");
            }
            applyDdl();
        }
    }

    private void defineSource() throws SQLException {
        db.run(
                "DROP TABLE IF EXISTS src." + name,
                "CREATE TABLE src." + name + " (id varchar(20), " + source.definitions()
                        + (feed ? ", changed #ts, op char(1))" : ")"));
        model.follow(
                source.columns(),
                source.dropped().stream()
                        .filter(column -> !ignored.contains(column))
                        .toList());
        deliver(delivered);
        drifted = true;
    }

    private void applyDdl() throws SQLException {
        db.disconnect();
        CommandLineTest.Outcome ddl = dlproxy("ddl", "--apply", "--url", db.url());
        assertThat(ddl.exitCode()).as(ddl.err()).isZero();
        drifted = false;
    }

    private void deliver(List<Version> rows) throws SQLException {
        delivered = rows.stream().map(row -> row.in(source.columns())).toList();
        delivered.forEach(row -> erased.remove(row.key()));
        db.run("DELETE FROM src." + name);
        db.insertAll(
                "src." + name,
                delivered.stream()
                        .map(row -> Model.concat(values(row), feed ? List.of(row.moment(), indicator(row)) : List.of()))
                        .toList());
    }

    /** The next extract or batch. A feed is not always emptied. */
    private void deliver() throws SQLException {
        deliver(
                feed
                        ? Stream.concat(
                                        random.nextInt(3) == 0 ? delivered.stream() : Stream.of(),
                                        Stream.generate(() -> source.event(day / 2))
                                                .limit(random.nextInt(7)))
                                .toList()
                        : source.extract());
    }

    private List<Object> values(Version row) {
        return Model.concat(
                List.of(row.key()),
                source.columns().stream().map(row.values()::get).toList());
    }

    private static String indicator(Version row) {
        return row.deleted() ? "D" : "C";
    }

    private LocalDateTime nextDay() {
        return START.plusDays(++day);
    }

    private static String at(LocalDateTime moment) {
        return ", at => '" + moment.toLocalDate() + "'";
    }

    private void load() throws SQLException {
        deliver();
        LocalDateTime at = nextDay();
        load("LOAD", at(at), () -> model.load(delivered, at));
        drifted = false;
    }

    private void loadLanding() throws SQLException {
        if (feed && model.isWaiting()) { // what force would lose, a feed may never deliver again
            return;
        }
        deliver();
        LocalDateTime at = nextDay();
        load(
                "LOAD_LANDING",
                at(at) + (model.isWaiting() ? ", force => true" : ""),
                () -> model.loadLanding(delivered, at));
        drifted = false;
    }

    private void load(String procedure, String options, Supplier<Counts> inModel) throws SQLException {
        loads.push(new Load(log.size(), ++loadCount, stored()));
        String counts = call(procedure, options);
        Counts expected = inModel.get();
        if (!feed) {
            assertThat(counts).as("the counts").isEqualTo(expected.toString());
        }
    }

    private void landForeignRows() throws SQLException {
        if (drifted) { // the landing table cannot hold them yet
            return;
        }
        for (int i = random.nextInt(3); i >= 0; i--) {
            LocalDateTime at = nextDay();
            Version row = feed ? source.event(day / 2) : source.change(at);
            story.add("land " + row);
            db.insert(
                    "lda." + name + " (id, " + String.join(", ", source.columns())
                            + ", source_timestamp, inscription_timestamp, inscription_record_id, change_data_indicator,"
                            + " audit_trail_id" + (landsChecksums ? ", checksum)" : ")"),
                    Model.concat(
                            Model.concat(values(row), List.of(row.moment(), at, 1, indicator(row), -1)),
                            landsChecksums ? List.of(new byte[16]) : List.of()));
            model.land(row);
            erased.remove(row.key());
        }
        disturbed = loadCount;
    }

    /** The error names the key, which the log must not. */
    private void loadConflictingRows() throws SQLException {
        List<Version> good = delivered;
        String key = source.key();
        boolean wasErased = erased.contains(key);
        deliver(List.of(
                new Version(key, Map.of(), false, START),
                new Version(key, Map.of(source.columns().get(0), "7"), false, START)));
        fail("LOAD", "", key);
        deliver(good);
        if (wasErased) {
            erased.add(key);
        }
    }

    private boolean canUndo() {
        return !loads.isEmpty() && (!(feed || landing) || loadCount - loads.element().number < UNDO_DEPTH);
    }

    private void undo() throws SQLException {
        if (loads.isEmpty()) {
            fail("UNDO_LOAD", "", "no load");
        } else if (canUndo()) {
            Load load = loads.pop();
            int rows = table("psa").size();
            String counts = call("UNDO_LOAD", "");
            assertThat(counts).isEqualTo("0|0|" + (rows - table("psa").size()));
            model.undo();
            log.set(load.logged, log.get(load.logged).replace("|done|", "|undone|"));
            if (load.number > disturbed) {
                assertThat(lasting(stored())).as("the tables before the load").isEqualTo(lasting(load.before));
            }
        }
    }

    /** Beyond the depth, a load discards the removed rows that only an undo of the oldest would need. */
    private List<String> lasting(Snapshot tables) {
        return tables.data().stream()
                .filter(row -> loadCount <= UNDO_DEPTH || !row.contains("dlproxy_removed_by="))
                .toList();
    }

    /** What stands in the landing table must not bring the rows back. */
    private void deleteByHand() throws SQLException {
        if (!feed) { // whose repeats are in no table of the model
            String key = source.key();
            story.add("DELETE " + key);
            db.run("DELETE FROM psa." + name + " WHERE id = '" + key + "'");
            model.delete(key);
            disturbed = loadCount;
        }
    }

    private void erase() throws SQLException {
        String key = source.key();
        String argument = ", '" + key + "'";
        boolean forced = random.nextBoolean();
        List<Version> others =
                delivered.stream().filter(row -> !row.key().equals(key)).toList();
        if (!forced) {
            if (!feed && others.size() < delivered.size()) {
                fail("ERASE", argument, "force");
            }
            deliver(others);
        }
        List<String> untouched = new ArrayList<>(stored().without("dlproxy.").data());
        untouched.removeIf(row -> row.contains(key));
        call("ERASE", argument + (forced ? ", force => true" : ""));
        assertThat(stored().without("dlproxy.").data()).isEqualTo(untouched);
        deliver(others);
        model.erase(key);
        erased.add(key);
        disturbed = loadCount;
    }

    private String call(String procedure, String arguments) throws SQLException {
        story.add(procedure + arguments);
        String counts = db.call(procedure + "(" + name + arguments + ")");
        log.add(procedure + "|done|" + counts);
        return counts;
    }

    private void fail(String procedure, String arguments, String... fragments) throws SQLException {
        story.add("refused " + procedure + arguments);
        Snapshot before = stored();
        db.refuses("CALL dlproxy." + procedure + "(" + name + arguments + ")", fragments);
        Snapshot after = stored();
        assertThat(after.data()).as("the rows after a refusal").isEqualTo(before.data());
        assertThat(after.without("dlproxy.")).as("the columns after a refusal").isEqualTo(before.without("dlproxy."));
        log.add(procedure + "|failed");
    }

    private Snapshot stored() throws SQLException {
        return Snapshot.of(db.connection()).without("src.");
    }

    private void compare() throws SQLException {
        if (feed) {
            assertThat(versions("PSA_CURRENT(" + name + ")").stream().map(this::state))
                    .as("the current state")
                    .containsExactlyInAnyOrderElementsOf(
                            model.current().stream().map(this::state).toList());
        } else {
            assertThat(table("psa")).as("the PSA").containsExactlyInAnyOrderElementsOf(model.psa());
            if (landing) {
                assertThat(table("lda")).as("the landing table").containsExactlyInAnyOrderElementsOf(model.landing());
            }
        }
        assertThat(db
                        .rows("SELECT \"procedure\", status, new_rows, changed_rows, deleted_rows FROM dlproxy.load_log"
                                + " WHERE object = '" + name + "' ORDER BY load_id")
                        .stream()
                        .map(row -> row.replaceFirst("\\|failed.*", "|failed")))
                .as("the log")
                .isEqualTo(log);
        if (!erased.isEmpty()) {
            Snapshot all = Snapshot.of(db.connection());
            erased.forEach(
                    key -> assertThat(all.search(key)).as("traces of %s", key).isEmpty());
        }
    }

    private List<Object> state(Version row) {
        return List.of(row.key(), row.in(source.columns()).values());
    }

    private List<Version> table(String schema) throws SQLException {
        return versions(schema + "." + name);
    }

    private List<Version> versions(String table) throws SQLException {
        return Snapshot.Content.of(db.connection(), table).rows().stream()
                .map(row -> {
                    Map<String, String> values = new TreeMap<>(row);
                    values.keySet().removeIf(column -> !column.matches("name|amount|added_\\d+"));
                    String moment = row.get("source_timestamp");
                    return new Version(
                            row.get("id"),
                            values,
                            "D".equals(row.get("change_data_indicator")),
                            moment == null ? START : LocalDate.parse(moment).atStartOfDay());
                })
                .toList();
    }
}
