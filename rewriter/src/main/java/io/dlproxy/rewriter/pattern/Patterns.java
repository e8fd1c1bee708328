package io.dlproxy.rewriter.pattern;

import io.dlproxy.catalog.Names;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The registry of patterns. */
public final class Patterns {
    public static final List<Pattern> ALL = List.of(
            new LdaDelta(),
            new LdaCondensed(),
            new PsaCurrent(),
            new PsaHistory(),
            new PsaAsOf(),
            new PsaJoined(),
            new PsaJoinedAsOf(),
            new DeletedKeysPattern());

    private Patterns() {}

    public static Optional<Pattern> named(String name) {
        return Names.find(ALL, Pattern::name, name);
    }

    /** The pattern whose views' names start as this one does. */
    public static Optional<Pattern> ofView(String view) {
        return ALL.stream()
                .filter(pattern -> pattern.isView() && Names.fold(view).startsWith(pattern.viewPrefix()))
                .max(Comparator.comparingInt(pattern -> pattern.name().length()));
    }
}
