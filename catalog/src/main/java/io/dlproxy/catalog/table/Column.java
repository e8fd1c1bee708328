package io.dlproxy.catalog.table;

/** A column of a table or view. */
public record Column(String name, ColumnType type, boolean nullable, Filling filling) {
    /** Who gives the column its value. */
    public enum Filling {
        /** The statement that inserts. */
        INSERTED,
        /** A default, unless the statement gives one. */
        DEFAULTED,
        /** A counter of the database's. */
        IDENTITY,
        /** The database alone. */
        COMPUTED;

        public static Filling of(boolean computed, boolean identity, boolean defaulted) {
            return computed ? COMPUTED : identity ? IDENTITY : defaulted ? DEFAULTED : INSERTED;
        }
    }

    /** Whether an INSERT may give it a value. */
    public boolean takesValue() {
        return filling == Filling.INSERTED || filling == Filling.DEFAULTED;
    }
}
