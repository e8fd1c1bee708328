package io.dlproxy.rewriter.dialect.sqlserver;

import io.dlproxy.rewriter.dialect.Transactions;
import java.util.List;
import java.util.Optional;

final class SqlServerTransactions implements Transactions {
    /** Microsoft's constant for snapshot isolation. */
    private static final int SNAPSHOT = 0x1000;

    /** Unless the database has READ_COMMITTED_SNAPSHOT on. */
    @Override
    public ReadConsistency readConsistency() {
        return ReadConsistency.NONE;
    }

    @Override
    public String idQuery() {
        return "SELECT CASE WHEN @@TRANCOUNT > 0 THEN 'open' ELSE CAST(NEWID() AS varchar(36)) END";
    }

    /** Microsoft's driver knows nothing of a level that was set as text. */
    @Override
    public Optional<String> isolationQuery() {
        return Optional.of(
                "SELECT CASE transaction_isolation_level WHEN 1 THEN 1 WHEN 3 THEN 4 WHEN 4 THEN 8 WHEN 5 THEN "
                        + SNAPSHOT + " ELSE 2 END FROM sys.dm_exec_sessions WHERE session_id = @@SPID");
    }

    @Override
    public boolean missesCommits(int isolation) {
        return isolation == SNAPSHOT;
    }

    /** With implicit transactions, BEGIN opens two levels. A session's ROWCOUNT would cut the load's writes short. */
    @Override
    public List<String> begin() {
        return List.of(
                "IF @@TRANCOUNT = 0 BEGIN BEGIN TRANSACTION; IF @@TRANCOUNT = 2 COMMIT TRANSACTION; END",
                "SET ROWCOUNT 0");
    }

    @Override
    public Optional<Savepoints> savepoints() {
        return Optional.of(
                new Savepoints("SAVE TRANSACTION dlproxy_load", "ROLLBACK TRANSACTION dlproxy_load", List.of()));
    }
}
