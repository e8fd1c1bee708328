package io.dlproxy.runtime.session;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The caller's texts, by what {@code nativeSQL} made of them, for as long as somebody holds that. */
final class NativeSqlOrigins {
    /** Null on the many connections that never ask, whose statements are so not even hashed. */
    private volatile @Nullable Map<String, String> originals;

    synchronized void remember(String sent, String sql) {
        Map<String, String> known = originals;
        if (known == null) {
            known = Collections.synchronizedMap(new WeakHashMap<>());
            originals = known;
        }
        known.remove(sent); // the entry is to live as long as this copy of the text
        known.put(sent, sql);
    }

    boolean knows(String sql) {
        Map<String, String> known = originals;
        return known != null && known.containsKey(sql);
    }

    /** The text itself, if it is not one of those. */
    String original(String sql) {
        Map<String, String> known = originals;
        return known == null ? sql : known.getOrDefault(sql, sql);
    }
}
