package io.dlproxy.tck.model;

import io.dlproxy.tck.model.Row.KeyValue;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Random rows from so few values that returns, ties and repeats are common. */
public final class Dice {
    public static final String BUSINESS =
            "id int %1$s, code #loose %1$s, name #loose, note #text, first_id int, first_code #loose,"
                    + " second_id int, second_code #loose, effective #ts";

    private static final LocalDateTime START = LocalDateTime.of(2024, 1, 27, 0, 0);

    private final Random random;
    private int recordId;

    public Dice(long seed) {
        random = new Random(seed);
    }

    public boolean chance(int oneIn) {
        return random.nextInt(oneIn) == 0;
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** One of a few moments around the turn of a week and of a month. */
    public LocalDateTime moment() {
        return START.plusDays(random.nextInt(8)).plusMinutes(pick(0, 0, 0, 20, 1439));
    }

    private KeyValue key(int ids) {
        return new KeyValue(random.nextInt(ids), pick("a", "a", "a", "A", "b"));
    }

    private KeyValue foreignKey() {
        return chance(8) ? pick(KeyValue.NONE, new KeyValue(1, null)) : key(4);
    }

    private Row row(KeyValue key) {
        return new Row(
                key,
                pick("x", "x", "X", "y", "x ", "", null),
                pick("n", "n", null),
                foreignKey(),
                foreignKey(),
                chance(8) ? null : moment(),
                moment(),
                moment(),
                0,
                false);
    }

    /** Rows for keys below {@code ids}, half of which repeat an earlier row's values. */
    public List<Row> history(int ids, int count, boolean nullSourceTimes) {
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Row values = !rows.isEmpty() && chance(2) ? rows.get(random.nextInt(rows.size())) : row(key(ids));
            rows.add(values.at(nullSourceTimes && chance(4) ? null : moment(), moment(), ++recordId, chance(5)));
        }
        return rows;
    }

    /** Rows that mostly repeat stored ones, at other moments. */
    public List<Row> changes(List<Row> stored, int ids, int count) {
        return history(ids, count, false).stream()
                .map(row -> chance(2)
                        ? row
                        : stored.get(random.nextInt(stored.size()))
                                .at(row.sourceTime(), null, row.recordId(), row.deleted()))
                .toList();
    }

    /** An extract in which most of the rows stay, and some change, leave, come or, if allowed, stand twice. */
    public List<Row> extract(List<Row> current, int ids, boolean copies) {
        Map<KeyValue, Row> rows = new LinkedHashMap<>();
        current.stream()
                .sorted(Comparator.comparing(Row::toString))
                .filter(row -> !chance(6))
                .forEach(row -> rows.put(row.key().folded(), row));
        for (int i = 0; i < ids / 2; i++) {
            Row row = row(key(ids + 2));
            rows.put(row.key().folded(), row);
        }
        return rows.values().stream()
                .flatMap(row -> copies && chance(4) ? Stream.of(row, row) : Stream.of(row))
                .toList();
    }
}
