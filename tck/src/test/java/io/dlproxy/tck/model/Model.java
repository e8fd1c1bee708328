package io.dlproxy.tck.model;

import io.dlproxy.tck.model.Row.KeyValue;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the patterns mean, by brute force and without SQL. */
public record Model(List<Row> rows, boolean feed, boolean businessTimeline) {
    static final LocalDateTime YEAR_ONE = LocalDateTime.of(1, 1, 1, 0, 0);
    static final LocalDateTime OPEN = LocalDateTime.of(9999, 12, 31, 0, 0);

    /** A row from its start up to an end, which is null while open. */
    record Version(Row row, LocalDateTime from, LocalDateTime to) {
        boolean covers(LocalDateTime moment) {
            return !from.isAfter(moment) && (to == null || to.isAfter(moment));
        }
    }

    public static List<Object> concat(List<?> a, List<?> b) {
        return Stream.<Object>concat(a.stream(), b.stream()).toList();
    }

    Set<KeyValue> keys() {
        return rows.stream().map(row -> row.key().folded()).collect(Collectors.toSet());
    }

    /** A key's rows, oldest first. */
    List<Row> of(KeyValue key) {
        Comparator<Row> order = Comparator.comparing((Row row) -> feed ? row.sourceTime() : YEAR_ONE)
                .thenComparing(Row::inscribed)
                .thenComparing(Row::recordId);
        return rows.stream()
                .filter(row -> row.key().folded().equals(key.folded()))
                .sorted(order)
                .toList();
    }

    private Optional<Row> live(KeyValue key) {
        return of(key).stream().reduce((earlier, later) -> later).filter(row -> !row.deleted());
    }

    private LocalDateTime start(Row row, boolean first) {
        if (!businessTimeline) {
            return feed ? row.sourceTime() : row.inscribed();
        }
        LocalDateTime changed = Objects.requireNonNullElse(row.sourceTime(), row.inscribed());
        return row.deleted() ? changed : Objects.requireNonNullElse(row.effective(), first ? YEAR_ONE : changed);
    }

    List<Version> versions(KeyValue key) {
        List<Row> ordered = of(key);
        List<LocalDateTime> starts = ordered.stream()
                .map(row -> start(row, row.equals(ordered.get(0))))
                .toList();
        List<Version> versions = new ArrayList<>();
        for (int i = 0; i < ordered.size(); i++) {
            LocalDateTime from = starts.get(i);
            LocalDateTime to =
                    starts.stream().skip(i + 1L).min(Comparator.naturalOrder()).orElse(null);
            if (to == null || to.isAfter(from)) {
                versions.add(new Version(ordered.get(i), from, to));
            }
        }
        return versions;
    }

    Optional<Version> at(KeyValue key, LocalDateTime moment) {
        return versions(key).stream().filter(version -> version.covers(moment)).findAny();
    }

    public Model knownAt(LocalDateTime moment) {
        return new Model(
                rows.stream().filter(row -> !row.inscribed().isAfter(moment)).toList(), feed, businessTimeline);
    }

    public List<Row> current() {
        return keys().stream().flatMap(key -> live(key).stream()).toList();
    }

    public List<Row> asOf(LocalDateTime moment) {
        return keys().stream()
                .flatMap(key -> at(key, moment).stream())
                .map(Version::row)
                .filter(row -> !row.deleted())
                .toList();
    }

    public List<List<Object>> history() {
        return keys().stream()
                .flatMap(key -> versions(key).stream())
                .map(version -> concat(
                        version.row.stored(), List.of(version.from, Objects.requireNonNullElse(version.to, OPEN))))
                .toList();
    }

    public List<Row> delta(List<Row> source) {
        List<Row> delta = new ArrayList<>();
        Set<KeyValue> present = new HashSet<>();
        for (Row row : source) {
            if (present.add(row.key().folded())
                    && !live(row.key()).map(Row::business).equals(Optional.of(row.business()))) {
                delta.add(row);
            }
        }
        current().stream()
                .filter(row -> !present.contains(row.key().folded()))
                .forEach(row -> delta.add(row.at(null, null, 0, true)));
        return delta;
    }

    /** A feed's record ids are its sequence. {@code period} maps a timestamp to what it has in common with others. */
    public List<Row> condensed(List<Row> changes, UnaryOperator<LocalDateTime> period) {
        Map<List<Object>, Row> last = new HashMap<>();
        changes.stream()
                .sorted(Comparator.comparing(Row::sourceTime).thenComparing(Row::recordId))
                .forEach(row -> last.put(List.of(row.key().folded(), period.apply(row.sourceTime())), row));
        List<Row> kept = new ArrayList<>();
        for (Row row : last.values()) {
            Row stored = of(row.key()).stream()
                    .filter(other -> !other.sourceTime().isAfter(row.sourceTime()))
                    .reduce(null, (a, b) -> b);
            Row fed = last.values().stream()
                    .filter(other -> other.key().folded().equals(row.key().folded())
                            && other.sourceTime().isBefore(row.sourceTime()))
                    .max(Comparator.comparing(Row::sourceTime))
                    .orElse(null);
            Row before =
                    fed == null || (stored != null && stored.sourceTime().isAfter(fed.sourceTime())) ? stored : fed;
            boolean wasLive = before != null && !before.deleted();
            if (row.deleted() ? wasLive : !wasLive || !before.business().equals(row.business())) {
                kept.add(row);
            }
        }
        return kept;
    }
}
