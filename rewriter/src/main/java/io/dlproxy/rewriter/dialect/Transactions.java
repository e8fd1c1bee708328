package io.dlproxy.rewriter.dialect;

import io.dlproxy.catalog.TableName;
import java.util.List;
import java.util.Optional;

/** How an engine's transactions are controlled, and what they see. */
public interface Transactions {
    /** The span over which all reads see the same committed rows. */
    enum ReadConsistency {
        /** Not even a statement that reads a table twice. */
        NONE,
        STATEMENT,
        TRANSACTION
    }

    /** As a load's transaction has it. */
    ReadConsistency readConsistency();

    /** A query whose result repeats only inside a transaction. */
    String idQuery();

    /** A query for the isolation as a JDBC level, where the driver may not know it. */
    default Optional<String> isolationQuery() {
        return Optional.empty();
    }

    /** Whether a transaction at this JDBC level would miss what others committed before it got a lock. */
    boolean missesCommits(int isolation);

    /** The statements that open a load, in a transaction that the engine may not have begun yet. */
    default List<String> begin() {
        return List.of();
    }

    /** Absent on an engine without savepoints. */
    Optional<Savepoints> savepoints();

    record Savepoints(String set, String rollBack, List<String> release) {}

    /** The statements that check now what the engine would check at the commit. */
    default List<String> checkDeferredConstraints() {
        return List.of();
    }

    /** Whether one transaction can write to both tables. */
    default boolean canWriteBoth(TableName first, TableName second) {
        return true;
    }
}
