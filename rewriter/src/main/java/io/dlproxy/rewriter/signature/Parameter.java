package io.dlproxy.rewriter.signature;

/** A parameter of a pattern or a procedure, after the object's name. */
public record Parameter(String name, Type type, boolean required) {
    public enum Type {
        TEXT,
        BOOLEAN,
        INTEGER,
        /** The word hour, day, week or month. */
        INTERVAL,
        /** A moment on the object's timeline. */
        VALID_TIME,
        /** A moment at which rows are inscribed. */
        TRANSACTION_TIME;

        public boolean isMoment() {
            return this == VALID_TIME || this == TRANSACTION_TIME;
        }
    }

    public static Parameter required(String name, Type type) {
        return new Parameter(name, type, true);
    }

    public static Parameter optional(String name, Type type) {
        return new Parameter(name, type, false);
    }
}
