package io.dlproxy.rewriter.load;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.table.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of a load. All steps run in one transaction, and the first failure undoes them. */
public sealed interface Step {
    String sql();

    /** Takes a lock or works on a temporary table: it changes nothing that stays. */
    record Prepare(String sql) implements Step {}

    /** A query that gives no row, or the reason to refuse the load. */
    record Check(String sql) implements Step {}

    /**
     * Sets session settings that no rollback undoes; a stored procedure's end does. {@code restoreQuery} gives the
     * statement that undoes them, or no row if they are so already.
     */
    record Configure(String sql, String restoreQuery) implements Step {}

    /**
     * Changes rows that stay.
     *
     * @param onlyIf a query that must give a row for it to run
     * @param inCallersTransaction if not empty, the steps that replace it in a transaction that began before the load
     */
    record Write(String sql, @Nullable String onlyIf, List<Step> inCallersTransaction) implements Step {
        Write(String sql, @Nullable String onlyIf) {
            this(sql, onlyIf, List.of());
        }
    }

    /** A query for the numbers of new, changed and deleted rows, which add up over a load. */
    record Count(String sql) implements Step {}

    /**
     * Reads the keys that {@code sql} gives and those of the object's source on another server, and puts into the
     * temporary table {@code into} the ones that are spelled so on one side only: first the side, then the key.
     */
    record CompareKeys(String sql, List<Column> key, DataObject object, List<String> keyNames, String into)
            implements Step {
        public static final int WAREHOUSE = 0;
        public static final int SOURCE = 1;
    }
}
