package io.dlproxy.rewriter.scan;

import java.util.List;
import java.util.stream.Stream;

/** The procedures, and the options that each takes. */
public enum Procedure {
    LOAD("force at audit_trail_id"),
    LOAD_LANDING("force at audit_trail_id"),
    LOAD_PSA("force audit_trail_id"),
    MARK_DELETED("force"),
    ARCHIVE_DELETED("force"),
    NORMALIZE(""),

    /** A bare query of the virtual object, which runs as a procedure does when the source is on another server. */
    DELETED_KEYS("");

    private final String options;

    Procedure(String options) {
        this.options = options;
    }

    static List<Procedure> callable() {
        return Stream.of(values())
                .filter(procedure -> procedure != DELETED_KEYS)
                .toList();
    }

    List<String> options() {
        return options.isEmpty() ? List.of() : List.of(options.split(" "));
    }
}
