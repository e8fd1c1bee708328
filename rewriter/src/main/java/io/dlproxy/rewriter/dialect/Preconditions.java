package io.dlproxy.rewriter.dialect;

import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.print.Syntax;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * Checks that a load sees all rows and values of its tables, and that its deletes reach no others. They run with the
 * load, as an exported one is called by other logins, and after the tables' constraints have changed.
 */
public interface Preconditions {
    /** The refusal of a foreign key with a delete action. It takes the load's table, and then the one that refers to it. */
    String DELETE_ACTION =
            "deleting from %s would delete or change rows of %s through its foreign key, and nothing would"
                    + " keep them. Make that key ON DELETE NO ACTION.";

    /** The refusal of a view to archive from. It takes the table behind that, and then the column. */
    String HIDDEN_COLUMN =
            "deleting through the view would lose %s.%s, which it does not show. Name the table in its place.";

    /** The refusal of a rule or trigger that replaces a delete. It takes the table, and then that one's name. */
    String REPLACED_DELETE = "a delete from %s is taken over by %s, so the load cannot tell which rows it removes."
            + " Disable that, or name the table that holds the rows.";

    /**
     * A query that gives no row, and fails unless the table's filter is valid by itself. Inside a subquery, a name that the
     * table lacks could come to mean another table's column.
     */
    static String filterBinds(Table table, Syntax syntax) {
        return "SELECT '' AS problem FROM " + table.rows(syntax::quote, "") + " AS filtered WHERE 1 = 0";
    }

    /** Queries that each give no row, or in {@code problem} the reason to refuse the load. */
    List<String> queries(List<Use> uses) throws SQLException;

    /** A query that gives a row if a trigger, a rule or an index may discard rows on their way into the table. */
    default Optional<String> discardsInserts(Table table) throws SQLException {
        return Optional.empty();
    }

    /** Tells whether a delete from the table made a trigger delete from another, on an engine that counts that. */
    default Optional<Watch> triggeredDeletes(Table table) {
        return Optional.empty();
    }

    /** A statement to run before a write, and a query like those of {@link #queries} to run after it. */
    record Watch(String start, String check) {}

    /** Refuses an edition of the engine that lacks what every load needs. */
    default void requireLoads() {}

    /** What a load does to a table's existing rows. */
    enum Access {
        NONE,
        READ,
        UPDATE,
        DELETE,
        /** Deletes them, and keeps a whole copy. */
        MOVE;

        public boolean deletes() {
            return this == DELETE || this == MOVE;
        }
    }

    /** A load's table, and the columns whose values it reads. */
    record Use(Table table, Access access, List<Column> columns) {
        public Use(Table table, Access access) {
            this(table, access, access == Access.NONE ? List.of() : table.columns());
        }
    }
}
