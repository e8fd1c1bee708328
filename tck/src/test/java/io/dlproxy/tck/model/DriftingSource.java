package io.dlproxy.tck.model;

import static java.util.stream.Collectors.joining;

import io.dlproxy.tck.model.LoadModel.Version;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A source of a few keys whose columns come, widen and go. Each of a key's text values holds the key. */
public final class DriftingSource {
    private static final LocalDateTime START = LocalDateTime.of(2023, 1, 1, 0, 0);

    private enum Type {
        SHORT_TEXT("varchar(20)", "%s-a", "%s-b"),
        LONG_TEXT("varchar(60)", "%s-a", "%s-and-more-than-twenty-letters"),
        INT("int", "1", "2"),
        BIGINT("bigint", "1", "5000000000"),
        CENTS("decimal(9,2)", "1.5", "2.25"),
        MILLS("decimal(18,3)", "1.5", "2.125");

        final String declaration;
        final String value;
        final String otherValue;

        Type(String declaration, String value, String otherValue) {
            this.declaration = declaration;
            this.value = value;
            this.otherValue = otherValue;
        }

        Type wider() {
            return switch (this) {
                case SHORT_TEXT, LONG_TEXT -> LONG_TEXT;
                case INT, BIGINT -> BIGINT;
                case CENTS, MILLS -> MILLS;
            };
        }
    }

    private final Random random;
    private final List<String> keys;
    private final Map<String, Type> columns = new LinkedHashMap<>();

    /** Each key's values as they were last given out. */
    private final Map<String, Map<String, String>> latest = new HashMap<>();

    /** A feed tells the same of a key and a moment, however often. */
    private final Map<List<Object>, Version> events = new HashMap<>();

    private final List<String> dropped = new ArrayList<>();
    private int added;

    /** The keys start with {@code prefix}, and none is part of another. */
    public DriftingSource(Random random, String prefix) {
        this.random = random;
        this.keys = IntStream.range(0, 4).mapToObj(i -> prefix + "key" + i).toList();
        columns.put("name", Type.SHORT_TEXT);
        columns.put("amount", Type.CENTS);
    }

    /** Those beside the key. */
    public List<String> columns() {
        return List.copyOf(columns.keySet());
    }

    public String definitions() {
        return columns.entrySet().stream()
                .map(column -> column.getKey() + " " + column.getValue().declaration)
                .collect(joining(", "));
    }

    public String addColumn() {
        String name = "added_" + ++added;
        columns.put(name, pick(List.of(Type.SHORT_TEXT, Type.INT, Type.CENTS)));
        return name;
    }

    public void widenColumn() {
        columns.compute(pick(columns()), (name, type) -> type.wider());
    }

    /** The last one stays. */
    public void dropColumn() {
        if (columns.size() > 1) {
            String name = pick(columns());
            columns.remove(name);
            dropped.add(name);
        }
    }

    public List<String> dropped() {
        return List.copyOf(dropped);
    }

    public String key() {
        return pick(keys);
    }

    /** Most keys, and most of them as they were. */
    public List<Version> extract() {
        return keys.stream()
                .filter(key -> random.nextInt(4) > 0)
                .map(key -> new Version(key, values(key), false, START))
                .toList();
    }

    /** A change of an extract's key, which may be none. */
    public Version change(LocalDateTime moment) {
        return change(key(), moment);
    }

    private Version change(String key, LocalDateTime moment) {
        return new Version(key, values(key), random.nextInt(4) == 0, moment);
    }

    /** A feed's row from around that day: it may be early, late, or one that was delivered before. */
    public Version event(int day) {
        String key = key();
        LocalDateTime moment = START.plusDays(day + random.nextInt(6));
        return events.computeIfAbsent(List.of(key, moment), unused -> change(key, moment))
                .in(columns());
    }

    private Map<String, String> values(String key) {
        Map<String, String> values = new TreeMap<>(latest.getOrDefault(key, Map.of()));
        values.keySet().retainAll(columns.keySet());
        columns.forEach((column, type) -> {
            if (!latest.containsKey(key) || random.nextInt(2 * columns.size()) == 0) {
                String value = pick(Arrays.asList(type.value, type.otherValue, type.otherValue, null));
                values.compute(column, (name, old) -> value == null ? null : value.replace("%s", key));
            }
        });
        latest.put(key, values);
        return values;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
