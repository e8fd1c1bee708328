package io.dlproxy.rewriter.dialect;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Definitions;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An engine's statements beyond SELECT, as loads and DDL need them. Queries come in parentheses. */
public interface Commands {
    /** The statements that make other loads of the table wait, or fail, until this transaction ends. */
    List<String> lock(TableName table);

    /** A query whose result repeats only inside a transaction. */
    String transactionMark();

    /** Whether a transaction at this JDBC level would miss what others committed before it got a lock. */
    boolean missesCommits(int isolation);

    /** A query for the isolation as a JDBC level, where the driver may not know it. */
    default Optional<String> isolation() {
        return Optional.empty();
    }

    /** The statements that open a load, in a transaction that the engine may not have begun yet. */
    default List<String> begin() {
        return List.of();
    }

    /** The session settings that a load runs under, with {@code zone} as its time zone. */
    Settings settings(String zone);

    /**
     * Fixes the session settings that change a value's text or a query's result.
     *
     * @param restore gives the caller's back at the load's end, where a rollback does so too
     * @param restoreQuery where no rollback does: a query for the statement that gives them back, with no row if they
     *     need no pinning
     */
    record Settings(
            String pin, List<String> restore, @Nullable String restoreQuery) {}

    /** What must hold of a load's tables on the database that has these definitions. */
    default Preconditions preconditions(Definitions definitions) throws SQLException {
        return uses -> List.of();
    }

    /** Why the load is refused, if the error is the engine's own way to report a precondition that does not hold. */
    default Optional<String> refusalIn(SQLException error) {
        return Optional.empty();
    }

    /** The statements that check now what the engine would check at the commit. */
    default List<String> checkDeferredConstraints() {
        return List.of();
    }

    /** Whether an INSERT of no rows harms a large one that follows it in the transaction. */
    default boolean shunsEmptyWrites() {
        return false;
    }

    /** Whether an UPDATE keeps the old value of this type if the new one is equal to it, though not the same. */
    default boolean skipsEqualValues(ColumnType type) {
        return false;
    }

    /** Whether a transaction can write to only one of the databases that it reaches. */
    default boolean writesOneDatabase() {
        return false;
    }

    /** Absent on an engine without savepoints. */
    Optional<Savepoints> savepoints();

    record Savepoints(String set, String rollBack, List<String> release) {}

    TableName temporary(String name);

    /** A temporary table with the query's rows, whose columns have these definitions. */
    List<String> createTemporary(String table, String columns, String query);

    default String defineTemporaryIfAbsent(String table, String columns) {
        return "CREATE TEMPORARY TABLE IF NOT EXISTS " + table + " (" + columns + ")";
    }

    /** The type as a column's definition states it. */
    default String definition(ColumnType type) {
        return type.declaration() + (type.collation() == null ? "" : " COLLATE " + type.collation());
    }

    default String defineTemporary(String table, String columns) {
        return "CREATE TEMPORARY TABLE " + table + " (" + columns + ")";
    }

    /**
     * The statements that delete the rows that meet the condition and copy just those. Absent where a transaction reads
     * one snapshot, so that an INSERT and a later DELETE meet the same rows.
     */
    Optional<List<String>> deleteInto(String from, String to, String columns, String condition);

    /** An INSERT of a SELECT that gives an identity column its values. {@code stored} tells a stored procedure's. */
    default String insertWithIdentity(String table, String columns, String select, boolean stored) {
        return insert(table, columns, select);
    }

    static String insert(String table, String columns, String select) {
        return "INSERT INTO " + table + " (" + columns + ")\n" + select;
    }

    /** Whether all statements of a load see the same rows, but for its own writes. */
    default boolean readsOneSnapshot() {
        return false;
    }

    /** Whether a statement that reads a table twice sees the same rows both times. */
    default boolean readsOneState() {
        return true;
    }

    String createSchema(String name);

    /** The statements that an id column needs before its table, and last the column's own definition. */
    List<String> identity(TableName table);

    /** A type for any text of up to that many characters. */
    ColumnType text(int size);

    /** A type for that many bytes. */
    ColumnType bytes(int size);
}
