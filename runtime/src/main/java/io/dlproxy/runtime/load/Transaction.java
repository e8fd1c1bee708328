package io.dlproxy.runtime.load;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.rewriter.dialect.Commands;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Makes a load all or nothing: in a transaction of its own, or behind a savepoint in the caller's. */
final class Transaction {
    private final Runner runner;
    private final Connection connection;
    private final Commands commands;
    private final boolean own;
    private final int isolation;
    private boolean guarded;

    Transaction(Runner runner, Connection connection, Commands commands) throws SQLException {
        this.runner = runner;
        this.connection = connection;
        this.commands = commands;
        // A caller may have sent BEGIN as text, which JDBC knows nothing of.
        this.own = connection.getAutoCommit() && isOutsideTransaction();
        this.isolation = commands.isolation().isPresent()
                ? Integer.parseInt(runner.firstRow(commands.isolation().get()).get(0))
                : commands.savepoints().isPresent()
                        ? connection.getTransactionIsolation()
                        : Connection.TRANSACTION_READ_COMMITTED;
        if (!own && commands.missesCommits(isolation)) {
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
        runner.execute(commands.begin());
        if (!own && commands.savepoints().isPresent()) {
            runner.execute(List.of(commands.savepoints().get().set()));
            guarded = true;
        }
    }

    void commit() throws SQLException {
        if (own) {
            connection.commit();
            restore();
        } else if (guarded) {
            runner.execute(commands.savepoints().orElseThrow().release());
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
            if (guarded) {
                Commands.Savepoints savepoints = commands.savepoints().orElseThrow();
                runner.execute(List.of(savepoints.rollBack()));
                runner.execute(savepoints.release());
                return false;
            }
            if (!written) {
                runner.execute(cleanUp);
                runner.execute(List.of(commands.transactionMark()));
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
            runner.execute(List.of("ROLLBACK"));
        } catch (SQLException perhapsEndedAlready) {
            if (!isOutsideTransaction()) {
                throw perhapsEndedAlready;
            }
        }
    }

    private boolean isOutsideTransaction() throws SQLException {
        return !runner.firstRow(commands.transactionMark()).equals(runner.firstRow(commands.transactionMark()));
    }

    private void restore() throws SQLException {
        connection.setAutoCommit(true);
        if (isolation != Connection.TRANSACTION_READ_COMMITTED) {
            connection.setTransactionIsolation(isolation);
        }
    }
}
