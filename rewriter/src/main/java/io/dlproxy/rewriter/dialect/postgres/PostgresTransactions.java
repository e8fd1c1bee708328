package io.dlproxy.rewriter.dialect.postgres;

import io.dlproxy.rewriter.dialect.Transactions;
import java.sql.Connection;
import java.util.List;
import java.util.Optional;

final class PostgresTransactions implements Transactions {
    @Override
    public ReadConsistency readConsistency() {
        return ReadConsistency.STATEMENT;
    }

    @Override
    public String idQuery() {
        return "SELECT now()";
    }

    @Override
    public boolean missesCommits(int isolation) {
        return isolation > Connection.TRANSACTION_READ_COMMITTED;
    }

    @Override
    public Optional<Savepoints> savepoints() {
        return Optional.of(new Savepoints(
                "SAVEPOINT dlproxy_load",
                "ROLLBACK TO SAVEPOINT dlproxy_load",
                List.of("RELEASE SAVEPOINT dlproxy_load")));
    }

    @Override
    public List<String> checkDeferredConstraints() {
        return List.of("SET CONSTRAINTS ALL IMMEDIATE");
    }
}
