package io.dlproxy.driver.browse;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One row of ours, by the labels of its columns in upper case. Any other column of the result is NULL in it. */
final class Listing {
    private final Map<String, Object> values = new HashMap<>();

    Listing with(String label, @Nullable Object value) {
        if (value != null) {
            values.put(label, value);
        }
        return this;
    }

    @Nullable
    Object get(String label) {
        return values.get(label);
    }
}
