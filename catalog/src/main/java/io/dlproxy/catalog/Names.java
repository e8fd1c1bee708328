package io.dlproxy.catalog;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Names ignore case everywhere; where two differ only by case, the exact spelling wins. */
public final class Names {
    private Names() {}

    public static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    public static <T> Optional<T> find(Collection<T> items, Function<T, String> nameOf, String name) {
        return items.stream()
                .filter(item -> nameOf.apply(item).equalsIgnoreCase(name))
                .min(Comparator.comparing(item -> !nameOf.apply(item).equals(name)));
    }

    public static boolean contains(Collection<String> names, String name) {
        return names.stream().anyMatch(name::equalsIgnoreCase);
    }

    /** A sentence, with its leading space, that offers the nearest valid name; empty if there is none. */
    public static String suggestion(String wrong, Collection<String> valid) {
        String typed = fold(wrong.substring(0, Math.min(wrong.length(), 128)));
        return valid.stream()
                .min(Comparator.comparing(
                        name -> LevenshteinDistance.getDefaultInstance().apply(typed, fold(name))))
                .map(name -> " Did you mean '" + name + "'?")
                .orElse("");
    }
}
