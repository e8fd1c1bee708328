package io.dlproxy.rewriter.dialect;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.ColumnType;
import java.util.List;
import java.util.Optional;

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

    /** The statements that check now what the engine would check at the commit. */
    default List<String> checkDeferredConstraints() {
        return List.of();
    }

    /** Whether a write that has no rows does harm, and must be left out. */
    default boolean shunsEmptyWrites() {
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

    /** The type as a column's definition states it. */
    default String definition(ColumnType type) {
        return type.declaration() + (type.collation() == null ? "" : " COLLATE " + type.collation());
    }

    default String defineTemporary(String table, String columns) {
        return "CREATE TEMPORARY TABLE " + table + " (" + columns + ")";
    }

    /** Moves the rows that meet the condition, so that none is deleted without having been copied. */
    List<String> move(String from, String to, String columns, String condition);

    /** An INSERT that gives an identity column its values, as the engine allows that. */
    default String givingIdentity(String table, String insert) {
        return insert;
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
