package io.dlproxy.rewriter.dialect;

import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import java.sql.SQLException;
import java.util.List;

/**
 * Checks that a load sees all rows and values of its tables, and that its deletes reach no others. They run with the
 * load, as an exported one is called by other logins, and after the tables' constraints have changed.
 */
public interface Preconditions {
    /** The refusal of a foreign key with a delete action. It takes the load's table, and then the one that refers to it. */
    String DELETE_ACTION =
            "deleting from %s would delete or change rows of %s through its foreign key, and nothing would"
                    + " keep them. Make that key ON DELETE NO ACTION.";

    /** Queries that each give no row, or in {@code problem} the reason to refuse the load. */
    List<String> queries(List<Use> uses) throws SQLException;

    /** Refuses an edition of the engine that lacks what every load needs. */
    default void requireLoads() {}

    /** What a load does to a table's existing rows. */
    enum Access {
        NONE,
        READ,
        UPDATE,
        DELETE
    }

    /** A load's table, and the columns whose values it reads. */
    record Use(Table table, Access access, List<Column> columns) {
        public Use(Table table, Access access) {
            this(table, access, access == Access.NONE ? List.of() : table.columns());
        }
    }
}
