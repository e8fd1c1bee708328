package io.dlproxy.tck.model;

import java.time.LocalDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What loads, undos and erasures do to one object's PSA and landing table, by brute force and without SQL. Of a feed
 * it keeps every row that arrived, as only the current state is promised for any order of arrival.
 */
public final class LoadModel {
    /**
     * A row of a source, a landing table or a PSA.
     *
     * @param values by column, without the key and without NULLs
     * @param moment when it changed: by the feed, or else when it was loaded
     */
    public record Version(String key, Map<String, String> values, boolean deleted, LocalDateTime moment) {
        /** As it is in a table of just these columns. */
        public Version in(Collection<String> columns) {
            Map<String, String> kept = new TreeMap<>(values);
            kept.keySet().retainAll(columns);
            return new Version(key, kept, deleted, moment);
        }
    }

    /** The answer of a procedure. */
    public record Counts(long added, long changed, long deleted) {
        public static final Counts NONE = new Counts(0, 0, 0);

        Counts plus(Counts other) {
            return new Counts(added + other.added, changed + other.changed, deleted + other.deleted);
        }

        @Override
        public String toString() {
            return added + "|" + changed + "|" + deleted;
        }
    }

    /** A landing row. Two that are alike are still two. */
    private static final class Landed {
        final Version row;
        boolean committed;

        Landed(Version row) {
            this.row = row;
        }
    }

    /** What one load did, so that it can be taken back. */
    private static final class Load {
        final List<Version> appended = new ArrayList<>();
        final List<Landed> committed = new ArrayList<>();
        final List<Landed> landed = new ArrayList<>();
        final List<Landed> replaced = new ArrayList<>();
    }

    private final boolean feed;
    private final boolean hasLanding;
    private final List<Version> psa = new ArrayList<>();
    private final List<Landed> landing = new ArrayList<>();
    private final Deque<Load> loads = new ArrayDeque<>();

    /** The source's columns. Only they make a change of an extract's row. */
    private List<String> columns = List.of();

    /** Those that make a change of a landing row, which may still bring a value for a dropped one. */
    private List<String> landingColumns = List.of();

    public LoadModel(boolean feed, boolean hasLanding) {
        this.feed = feed;
        this.hasLanding = hasLanding;
    }

    public void follow(List<String> sourceColumns, List<String> droppedButNotIgnored) {
        columns = sourceColumns;
        landingColumns =
                Stream.concat(columns.stream(), droppedButNotIgnored.stream()).toList();
    }

    public List<Version> psa() {
        return List.copyOf(psa);
    }

    public List<Version> landing() {
        return landing.stream().map(landed -> landed.row).toList();
    }

    public boolean isWaiting() {
        return landing.stream().anyMatch(landed -> !landed.committed);
    }

    /** The live keys' latest rows, in the source's columns. */
    public List<Version> current() {
        return psa.stream()
                .map(Version::key)
                .distinct()
                .flatMap(key -> live(key).stream())
                .map(row -> row.in(columns))
                .toList();
    }

    private Optional<Version> live(String key) {
        return psa.stream()
                .filter(row -> row.key.equals(key))
                .max(Comparator.comparing(Version::moment))
                .filter(row -> !row.deleted);
    }

    public Counts load(List<Version> source, LocalDateTime at) {
        loads.push(new Load());
        if (!hasLanding) {
            return changes(source, at).stream().map(this::append).reduce(Counts.NONE, Counts::plus);
        }
        Counts waiting = commit();
        replaceLanding(changes(source, at));
        return waiting.plus(commit());
    }

    /** With {@code force}: rows that are still waiting are lost. */
    public Counts loadLanding(List<Version> source, LocalDateTime at) {
        loads.push(new Load());
        replaceLanding(changes(source, at));
        return landing().stream().map(row -> effect(row, columns)).reduce(Counts.NONE, Counts::plus);
    }

    public Counts loadPsa() {
        loads.push(new Load());
        return commit();
    }

    /** Another program lands a row. An extract's is later than all before. */
    public void land(Version row) {
        landing.add(new Landed(row));
    }

    public void undo() {
        Load load = loads.pop();
        load.appended.forEach(psa::remove);
        load.committed.forEach(landed -> landed.committed = false);
        landing.removeAll(load.landed);
        landing.addAll(load.replaced);
    }

    /** Someone deletes a key's rows from the PSA alone. */
    public void delete(String key) {
        psa.removeIf(row -> row.key.equals(key));
        loads.forEach(load -> load.appended.removeIf(row -> row.key.equals(key)));
    }

    public void erase(String key) {
        delete(key);
        landing.removeIf(landed -> landed.row.key.equals(key));
        loads.forEach(load -> load.replaced.removeIf(landed -> landed.row.key.equals(key)));
    }

    private List<Version> changes(List<Version> source, LocalDateTime at) {
        if (feed) {
            return source;
        }
        Stream<Version> present = source.stream().map(row -> new Version(row.key, row.values, false, at));
        Stream<Version> gone = current().stream()
                .filter(row -> source.stream().noneMatch(other -> other.key.equals(row.key)))
                .map(row -> new Version(row.key, row.values, true, at));
        return Stream.concat(present, gone)
                .filter(row -> !effect(row, columns).equals(Counts.NONE))
                .toList();
    }

    private Counts effect(Version row, List<String> compared) {
        Optional<Version> before = live(row.key);
        if (before.isEmpty()) {
            return row.deleted ? Counts.NONE : new Counts(1, 0, 0);
        }
        if (row.deleted) {
            return new Counts(0, 0, 1);
        }
        return before.get().in(compared).values.equals(row.in(compared).values) ? Counts.NONE : new Counts(0, 1, 0);
    }

    private Counts append(Version row) {
        Counts effect = effect(row, landingColumns);
        if (feed || !effect.equals(Counts.NONE)) {
            psa.add(row);
            loads.element().appended.add(row);
        }
        return effect;
    }

    private Counts commit() {
        Counts counts = Counts.NONE;
        landing.sort(Comparator.comparing(landed -> landed.row.moment));
        for (Landed landed : landing) {
            if (!landed.committed) {
                landed.committed = true;
                loads.element().committed.add(landed);
                counts = counts.plus(append(landed.row));
            }
        }
        return counts;
    }

    private void replaceLanding(List<Version> rows) {
        loads.element().replaced.addAll(landing);
        landing.clear();
        rows.forEach(this::land);
        loads.element().landed.addAll(landing);
    }
}
