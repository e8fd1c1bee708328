package io.dlproxy.catalog;

import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The named entries of one part of the catalog. A broken entry is refused when it is used, and stops no other. */
public final class Section<T> {
    private final String kind;
    private final String remedy;
    private final SortedMap<String, Supplier<T>> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /**
     * @param kind what an entry is called in messages
     * @param remedy what to do about a name that is not here
     */
    public Section(String kind, String remedy, Map<String, Supplier<T>> entries) {
        this.kind = kind;
        this.remedy = remedy;
        this.entries.putAll(entries);
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(entries.keySet());
    }

    public boolean has(String name) {
        return entries.containsKey(name);
    }

    public T get(String name) {
        Supplier<T> entry = entries.get(name);
        if (entry == null) {
            throw DlproxyException.ofStatement(
                    "there is no " + kind + " '" + name + "'." + Names.suggestion(name, names()) + " " + remedy);
        }
        return entry.get();
    }
}
