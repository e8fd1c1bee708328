package io.dlproxy.rewriter.step;

import io.dlproxy.catalog.Source;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.bound.WarehouseTable;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Rel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of a load. All run in one transaction, and the first failure undoes them. A dialect's printer gives their SQL. */
public sealed interface Step {
    /** A step that is run for its effect. */
    sealed interface Action extends Step {}

    /** A step whose result is read. */
    sealed interface Query extends Step {}

    /** A query that gives no row, or in the column {@code problem} the reason to refuse the load. */
    sealed interface Check extends Query {}

    /** Fixes the session settings that change a value's text or a query's result, the time zone among them. */
    record PinSettings(String zone) implements Action {}

    /** Gives the caller's settings back. */
    record RestoreSettings(PinSettings pinned) implements Action {}

    /** Makes other loads of the table wait, or fail, until this transaction ends. */
    record Lock(TableName table) implements Action {}

    /** Creates a temporary table with these rows, whose fields are named as its columns. */
    record Stage(Table table, Rel rows) implements Action {}

    /** Creates an empty temporary table. */
    record CreateTemporary(Table table) implements Action {}

    /** Creates a temporary table, or empties the one that exists. */
    record ReuseTemporary(Table table) implements Action {}

    /** Drops a temporary table, if it exists. */
    record DropTemporary(Table table) implements Action {}

    /**
     * Inserts rows that have a field of each column's name.
     *
     * @param order a further field by which they are sorted, so that an identity column follows it
     */
    record Insert(
            Table target,
            List<Column> columns,
            Rel rows,
            @Nullable String order) implements Action {}

    /** Rows whose first fields are compared with these columns of a table. No two of them agree in those. */
    record Match(List<Column> key, Rel rows) {}

    /**
     * Sets each column to the matching row's field of its name.
     *
     * @param ignoreNulls whether a NULL keeps the value that the target has by then, whoever wrote that
     */
    record Update(Table target, List<Column> columns, Match match, boolean ignoreNulls) implements Action {}

    /**
     * Copies the matching rows, or all, into a temporary table. Exactly those rows are deleted, whatever others commit
     * meanwhile: by this step or by its {@link FinishDelete}, as the engine allows.
     */
    record BeginDelete(Table target, @Nullable Match match, Table copy) implements Action {}

    record FinishDelete(BeginDelete begun) implements Action {}

    /**
     * Deletes the matching rows, of which several may agree.
     *
     * @param notNull how many leading columns of the match are never NULL. In the others, NULL matches NULL
     */
    record Delete(Table target, Match match, int notNull) implements Action {}

    /** Inserts one row, with the sequence's next value in a further column. */
    record InsertNumbered(Insert row, String column, TableName sequence) implements Action {}

    /** Inserts the run's row into the log. Whoever runs the script adds what only it knows: the counts and the end. */
    record Log(Insert row) implements Step {
        public static final String ENDED_AT = "ended_at";
    }

    /** Creates or alters a table. */
    record Define(String sql) implements Action {}

    /** A query of the dialect's own that is run for its side effect. */
    record Perform(String query) implements Action {}

    /** Refuses the load if the plan gives a row. */
    record Assert(Rel problems) implements Check {}

    /** A check on the system views, in the dialect's own SQL. */
    record Precondition(String query) implements Check {}

    /** Adds the rows to the load's counts. Their only field, named "kind", is an index into {@link Script#COUNTS}. */
    record Count(Rel kinds) implements Query {}

    /**
     * Compares the warehouse's keys with those of a source on another server, and inserts those that are spelled so on
     * one side only into a temporary table: first the side, then the key. Only the runtime can do that.
     */
    record TransferKeys(Rel keys, WarehouseTable warehouse, Source.Remote source, Table into) implements Query {
        public static final int WAREHOUSE = 0;
        public static final int SOURCE = 1;
    }
}
