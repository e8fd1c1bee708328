package io.dlproxy.rewriter.scan;

import io.dlproxy.catalog.Names;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The virtual objects, and how each is called. */
public enum Pattern {
    LDA_DELTA(0, 0, ""),
    LDA_CONDENSED(0, 1, " [, 'hour' | 'day' | 'week' | 'month']"),
    PSA_CURRENT(0, 0, ""),
    PSA_HISTORY(0, 0, ""),
    PSA_AS_OF(1, 2, ", at [, known_at]"),
    PSA_JOINED(0, 0, ""),
    PSA_JOINED_AS_OF(1, 2, ", at [, known_at]"),
    DELETED_KEYS(0, 0, "");

    /** The schema of the plain views. */
    public static final String SCHEMA = "dlproxy";

    private final int fewest;
    private final int most;
    private final String arguments;

    Pattern(int fewest, int most, String arguments) {
        this.fewest = fewest;
        this.most = most;
        this.arguments = arguments;
    }

    static Optional<Pattern> named(String name) {
        return Names.find(List.of(values()), Pattern::name, name);
    }

    /** The pattern whose views' names start as this one does. */
    static Optional<Pattern> ofView(String view) {
        return Stream.of(values())
                .filter(pattern -> pattern.takes(0) && Names.fold(view).startsWith(pattern.viewPrefix()))
                .findFirst();
    }

    public String viewPrefix() {
        return Names.fold(name()) + "_";
    }

    /** Whether it takes that many arguments after the object. */
    public boolean takes(int count) {
        return count >= fewest && count <= most;
    }

    public String usage() {
        return name() + "(object" + arguments + ")";
    }
}
