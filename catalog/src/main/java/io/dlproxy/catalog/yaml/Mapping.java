package io.dlproxy.catalog.yaml;

import io.dlproxy.catalog.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A mapping with a fixed set of keys. A key without a value counts as absent. */
final class Mapping {
    private final Entry whole;
    private final Map<String, Entry> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    Mapping(Entry whole, List<String> allowed) {
        this.whole = whole;
        for (Entry entry : whole.distinctEntries()) {
            if (!Names.contains(allowed, entry.key())) {
                throw entry.place()
                        .refuse("unknown key '" + entry.key() + "' under '" + whole.key() + "'."
                                + Names.suggestion(entry.key(), allowed));
            }
            if (!entry.isNull()) {
                values.put(entry.key(), entry);
            }
        }
    }

    Optional<Entry> optional(String key) {
        return Optional.ofNullable(values.get(key));
    }

    Entry required(String key) {
        return optional(key)
                .orElseThrow(() -> whole.place().refuse("'" + whole.key() + "' needs a `" + key + ":`. Add one."));
    }

    <T> @Nullable T orNull(String key, Function<Entry, T> read) {
        return optional(key).map(read).orElse(null);
    }

    <T> List<T> list(String key, Function<Entry, List<T>> read) {
        return optional(key).map(read).orElse(List.of());
    }
}
