package io.dlproxy.catalog.table;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column's type, in terms that every engine shares.
 *
 * @param name the engine's name for it, in lower case and without its sizes
 * @param declaration how a {@code CAST} spells it
 * @param size characters, bytes or digits, by kind
 * @param scale digits after the point, of a number or of a time's seconds
 * @param isPadded whether the engine adds or drops trailing blanks or zeros, so that they mean nothing
 */
public record ColumnType(
        Kind kind,
        String name,
        String declaration,
        int size,
        int scale,
        @Nullable String collation,
        boolean isPadded) {
    public static final int UNBOUNDED = Integer.MAX_VALUE;

    private static final Set<String> PADDED = Set.of("char", "nchar", "bpchar", "binary");

    /** The integer that every engine calls {@code int}. */
    public static final ColumnType INT = new ColumnType(Kind.INTEGER, "int", "int", 10, 0, null);

    /** Within the numbers and within the moments, each kind can stand for the values of those before it. */
    public enum Kind {
        BOOLEAN,
        INTEGER,
        DECIMAL,
        FLOAT,
        DATE,
        TIMESTAMP,
        TIMESTAMP_TZ,
        TIME,
        TEXT,
        BINARY,
        UUID,
        /** Compared through its text. */
        OTHER;

        public boolean isNumber() {
            return compareTo(FLOAT) <= 0;
        }

        public boolean isMoment() {
            return compareTo(DATE) >= 0 && compareTo(TIMESTAMP_TZ) <= 0;
        }
    }

    public ColumnType(Kind kind, String name, String declaration, int size, int scale, @Nullable String collation) {
        this(kind, name, declaration, size, scale, collation, PADDED.contains(name));
    }

    public ColumnType padded() {
        return new ColumnType(kind, name, declaration, size, scale, collation, true);
    }

    /** Whether both are numbers, both dates or timestamps, or both times. */
    public boolean isRelated(ColumnType other) {
        return (kind.isNumber() && other.kind.isNumber())
                || (kind.isMoment() && other.kind.isMoment())
                || (kind == Kind.TIME && other.kind == Kind.TIME);
    }

    /** Whether each value has a scale of its own, so that 1.0 and 1.00 differ. */
    public boolean hasOwnScale() {
        return kind == Kind.DECIMAL && size == UNBOUNDED;
    }

    /** Whether every value of {@code other}, a number or moment like this one, keeps all its digits in this type. */
    public boolean holds(ColumnType other) {
        if (kind.compareTo(other.kind) < 0) {
            return false;
        }
        return switch (kind) {
            case FLOAT -> other.kind == Kind.FLOAT ? size >= other.size : size > 24; // binary digits
            case INTEGER, DECIMAL ->
                size == UNBOUNDED || (scale >= other.scale && size - scale >= other.size - other.scale);
            default -> scale >= other.scale;
        };
    }

    /** The most characters that a value takes as text. */
    public int textLength() {
        return switch (kind) {
            case TEXT -> size;
            case BINARY -> (int) Math.min(2L * size, UNBOUNDED);
            case OTHER -> UNBOUNDED;
            case DECIMAL -> size > 38 ? UNBOUNDED : 42;
            default -> 42;
        };
    }
}
