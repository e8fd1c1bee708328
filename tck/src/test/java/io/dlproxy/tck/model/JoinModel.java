package io.dlproxy.tck.model;

import io.dlproxy.tck.model.Model.Version;
import io.dlproxy.tck.model.Row.KeyValue;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A join, found by looking at every moment at which any table changes.
 *
 * @param selected the values that a {@code select:} takes, or null
 */
public record JoinModel(Model table, Function<Row, List<Object>> selected, List<Link> links) {
    public record Link(Function<Row, KeyValue> foreignKey, JoinModel target) {}

    /** A table's part in a joined row: the key that leads to it, and the version found there, if any. */
    private record Part(JoinModel node, int depth, KeyValue key, Version version) {
        Row live() {
            return version == null || version.row().deleted() ? null : version.row();
        }

        /** What must change for a referenced table to cause a row. */
        Object identity() {
            return live() == null ? "absent" : node.selected == null ? live() : node.selected.apply(live());
        }
    }

    /** The parts in the order of declaration, depth first. */
    private List<Part> parts(KeyValue key, LocalDateTime moment, int depth) {
        Part own = new Part(this, depth, key, table.at(key, moment).orElse(null));
        List<Part> parts = new ArrayList<>(List.of(own));
        links.forEach(link -> parts.addAll(link.target.parts(
                own.live() == null ? KeyValue.NONE : link.foreignKey.apply(own.live()), moment, depth + 1)));
        return parts;
    }

    private Stream<LocalDateTime> moments() {
        return Stream.concat(
                table.keys().stream()
                        .flatMap(key -> table.versions(key).stream())
                        .map(Version::from),
                links.stream().flatMap(link -> link.target.moments()));
    }

    /** Each row as the root's values, its cause's technical values, the span, and each referenced name. */
    public List<List<Object>> history() {
        List<LocalDateTime> moments = moments().distinct().sorted().toList();
        List<List<Object>> all = new ArrayList<>();
        for (KeyValue key : table.keys()) {
            List<Part> previous = null;
            List<Object> open = null;
            for (LocalDateTime moment : moments) {
                List<Part> parts = parts(key, moment, 0);
                Optional<Part> cause = cause(previous, parts);
                if (cause.isPresent()) {
                    if (open != null) {
                        open.set(14, moment);
                    }
                    Row root = parts.get(0).version.row();
                    Row by = cause.get().version.row();
                    open = new ArrayList<>(root.at(by.sourceTime(), by.inscribed(), by.recordId(), root.deleted())
                            .stored());
                    open.addAll(Model.concat(List.of(moment, Model.OPEN), names(parts)));
                    all.add(open);
                }
                previous = parts;
            }
        }
        return all;
    }

    private static Optional<Part> cause(List<Part> previous, List<Part> parts) {
        Part root = parts.get(0);
        if (root.version == null || previous == null || !root.version.equals(previous.get(0).version)) {
            return Optional.of(root).filter(part -> part.version != null);
        }
        return IntStream.range(1, parts.size())
                .filter(i -> !parts.get(i).identity().equals(previous.get(i).identity()))
                .mapToObj(parts::get)
                .min(Comparator.comparingInt(Part::depth));
    }

    public List<List<Object>> asOf(LocalDateTime moment) {
        return table.asOf(moment).stream()
                .map(row -> Model.concat(row.business(), names(parts(row.key(), moment, 0))))
                .toList();
    }

    public JoinModel knownAt(LocalDateTime moment) {
        return new JoinModel(
                table.knownAt(moment),
                selected,
                links.stream()
                        .map(link -> new Link(link.foreignKey, link.target.knownAt(moment)))
                        .toList());
    }

    private static List<String> names(List<Part> parts) {
        return parts.stream()
                .skip(1)
                .map(part -> part.live() == null ? null : part.live().name())
                .toList();
    }
}
