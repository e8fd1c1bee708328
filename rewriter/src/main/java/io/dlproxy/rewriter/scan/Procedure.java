package io.dlproxy.rewriter.scan;

import java.util.List;
import java.util.stream.Stream;

/** The procedures, and the options that each takes. */
public enum Procedure {
    LOAD("force at audit_trail_id", "Loads what the source changes into the PSA"),
    LOAD_LANDING("force at audit_trail_id", "Replaces the landing table's rows with what the source changes"),
    LOAD_PSA("force audit_trail_id", "Appends the landing rows that change something to the PSA"),
    MARK_DELETED("force", "Flags the warehouse rows whose key left the source"),
    ARCHIVE_DELETED("force", "Moves the warehouse rows whose key left the source to the archive"),
    NORMALIZE("", "Loads an entity from its staging table"),

    /** A bare query of the virtual object, which runs as a procedure does when the source is on another server. */
    DELETED_KEYS("", "");

    /** The columns of the one row that a procedure answers. */
    public static final List<String> RESULT = List.of("OBJECT", "NEW_ROWS", "CHANGED_ROWS", "DELETED_ROWS");

    /** The option by which {@code dlproxy load} gives all its loads one timestamp. No export or listing has it. */
    public static final String RUN_AT = "run_at";

    private final String options;
    private final String remark;

    Procedure(String options, String remark) {
        this.options = options;
        this.remark = remark;
    }

    public String remark() {
        return remark;
    }

    public static List<Procedure> callable() {
        return Stream.of(values())
                .filter(procedure -> procedure != DELETED_KEYS)
                .toList();
    }

    public List<String> options() {
        return options.isEmpty() ? List.of() : List.of(options.split(" "));
    }

    boolean takes(String option) {
        return options().contains(option) || (this == LOAD && option.equals(RUN_AT));
    }
}
