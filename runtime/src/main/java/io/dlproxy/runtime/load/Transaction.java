package io.dlproxy.runtime.load;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.rewriter.dialect.Transactions;
import io.dlproxy.runtime.execute.SqlExecutor;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes a load all or nothing: in a transaction of its own, or behind a savepoint in the caller's. */
final class Transaction {
    private final SqlExecutor sql;
    private final SqlExecutor undo;
    private final Connection connection;
    private final Transactions engine;
    private final boolean dryRun;
    private final boolean own;
    private final int isolation;
    private Transactions.@Nullable Savepoints savepoint;

    Transaction(SqlExecutor sql, boolean dryRun) throws SQLException {
        this.sql = sql;
        this.undo = sql.uncancellable();
        this.connection = sql.connection();
        this.engine = sql.dialect().transactions();
        this.dryRun = dryRun;
        // A caller may have sent BEGIN as text, which JDBC knows nothing of.
        this.own = connection.getAutoCommit() && isOutsideTransaction(sql);
        this.isolation = isolation(sql);
        if (!own && dryRun) {
            throw DlproxyException.ofStatement("a dry run needs a transaction of its own. Turn on auto-commit.");
        }
        if (!own && engine.missesCommits(isolation)) {
            throw DlproxyException.ofStatement(
                    "a load cannot run in a transaction that reads a snapshot, as it could miss another load's rows."
                            + " Use READ COMMITTED, or turn on auto-commit.");
        }
    }

    /** Whether the load is all that happens in it. */
    boolean isOwn() {
        return own;
    }

    void begin() throws SQLException {
        if (own) {
            if (isolation != Connection.TRANSACTION_READ_COMMITTED) {
                connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            }
            connection.setAutoCommit(false);
        }
        sql.execute(engine.begin());
        if (!own && engine.savepoints().isPresent()) {
            sql.execute(engine.savepoints().get().set());
            savepoint = engine.savepoints().get();
        }
    }

    /** Keeps the load's work, unless it is a dry run. */
    void end() throws SQLException {
        if (dryRun) {
            sql.execute(engine.checkDeferredConstraints());
            connection.rollback();
            restore();
        } else if (own) {
            connection.commit();
            restore();
        } else if (savepoint != null) {
            sql.execute(savepoint.release());
        }
    }

    /** Undoes the load, and tells whether that also ended the caller's transaction. */
    boolean rollBack(boolean written, List<String> cleanUp) throws SQLException {
        if (own) {
            connection.rollback();
            restore();
            return false;
        }
        try {
            if (savepoint != null) {
                undo.execute(savepoint.rollBack());
                undo.execute(savepoint.release());
                return false;
            }
            if (!written) {
                undo.execute(cleanUp);
                undo.execute(engine.idQuery()); // fails if an error has aborted the transaction
                return false;
            }
        } catch (SQLException transactionIsLost) {
            // It is rolled back whole below.
        }
        if (connection.getAutoCommit()) {
            rollBackAsText();
        } else {
            connection.rollback();
        }
        return true;
    }

    private void rollBackAsText() throws SQLException {
        try {
            undo.execute("ROLLBACK");
        } catch (SQLException perhapsEndedAlready) {
            if (!isOutsideTransaction(undo)) {
                throw perhapsEndedAlready;
            }
        }
    }

    private static boolean isOutsideTransaction(SqlExecutor sql) throws SQLException {
        String id = sql.dialect().transactions().idQuery();
        return !sql.firstRow(id).equals(sql.firstRow(id));
    }

    private void restore() throws SQLException {
        connection.setAutoCommit(true);
        if (isolation != Connection.TRANSACTION_READ_COMMITTED) {
            connection.setTransactionIsolation(isolation);
        }
    }

    /** Babelfish now and then lists no row for the session. The driver's own idea must then do. */
    private static int isolation(SqlExecutor sql) throws SQLException {
        Transactions engine = sql.dialect().transactions();
        Optional<String> query = engine.isolationQuery();
        List<String> reported = query.isPresent() ? sql.firstRow(query.get()) : List.of();
        if (!reported.isEmpty()) {
            return Integer.parseInt(reported.get(0));
        }
        return engine.savepoints().isPresent()
                ? sql.connection().getTransactionIsolation()
                : Connection.TRANSACTION_READ_COMMITTED;
    }
}
