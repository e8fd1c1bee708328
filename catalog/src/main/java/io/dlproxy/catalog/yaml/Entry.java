package io.dlproxy.catalog.yaml;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.Place;
import io.dlproxy.catalog.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** A YAML node under its key, read as one type or refused with file and line. */
record Entry(String key, Place place, Node node) {
    static Place place(String file, Optional<Mark> mark) {
        return new Place(file, mark.map(at -> at.getLine() + 1).orElse(0));
    }

    DlproxyException expected(String what) {
        return place.refuse("'" + key + "' must be " + what + ".");
    }

    boolean isNull() {
        return node.getTag().equals(Tag.NULL);
    }

    boolean isMapping() {
        return node instanceof MappingNode;
    }

    /** A scalar as it was typed, so that {@code 007} or {@code no} stay what they are. */
    String text() {
        if (node instanceof ScalarNode scalar && !isNull()) {
            return scalar.getValue();
        }
        throw expected("a single value");
    }

    boolean flag() {
        if (!Names.contains(List.of("true", "false"), text())) {
            throw expected("true or false");
        }
        return Boolean.parseBoolean(text());
    }

    TableName table() {
        return TableName.parse(text())
                .orElseThrow(() -> expected("a table name of up to three parts, such as schema.table"));
    }

    <E extends Enum<E>> E oneOf(List<E> choices) {
        List<String> names =
                choices.stream().map(choice -> Names.fold(choice.name())).toList();
        return Names.find(choices, Enum::name, text())
                .orElseThrow(() -> place.refuse("'" + key + "' must be one of " + String.join(", ", names) + "."
                        + Names.suggestion(text(), names)));
    }

    /** A list's items; anything else counts as a list of one. */
    List<Entry> items() {
        if (node instanceof SequenceNode list) {
            return list.getValue().stream().map(item -> child(key, item, item)).toList();
        }
        return List.of(this);
    }

    List<String> texts() {
        return items().stream().map(Entry::text).toList();
    }

    /** A list of column names, none of them twice. */
    List<String> names() {
        Set<String> seen = new HashSet<>();
        for (String name : texts()) {
            if (!seen.add(Names.fold(name))) {
                throw place.refuse("'" + key + "' lists '" + name + "' twice. Remove one.");
            }
        }
        return texts();
    }

    /** A mapping's entries in their order, whatever their keys. */
    List<Entry> entries() {
        if (isNull()) {
            return List.of();
        }
        if (!(node instanceof MappingNode mapping)) {
            throw expected("a mapping of `name: value` lines");
        }
        List<Entry> entries = new ArrayList<>();
        for (NodeTuple entry : mapping.getValue()) {
            String name = child("a key under " + key, entry.getKeyNode(), entry.getKeyNode())
                    .text();
            entries.add(child(name, entry.getKeyNode(), entry.getValueNode()));
        }
        return entries;
    }

    /** The entries, none of whose keys may stand twice. */
    List<Entry> distinctEntries() {
        Map<String, Entry> seen = new HashMap<>();
        List<Entry> entries = entries();
        for (Entry entry : entries) {
            Entry first = seen.putIfAbsent(Names.fold(entry.key), entry);
            if (first != null) {
                throw entry.repeats(first);
            }
        }
        return entries;
    }

    DlproxyException repeats(Entry first) {
        return place.refuse("'" + key + "' already stands at line " + first.place.line() + ". Keep one of the two.");
    }

    Mapping mapping(String... allowed) {
        return new Mapping(this, List.of(allowed));
    }

    private Entry child(String childKey, Node start, Node value) {
        return new Entry(childKey, place(place.file(), start.getStartMark()), value);
    }
}
