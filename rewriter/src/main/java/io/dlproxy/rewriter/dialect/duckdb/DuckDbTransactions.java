package io.dlproxy.rewriter.dialect.duckdb;

import io.dlproxy.catalog.TableName;
import io.dlproxy.rewriter.dialect.Transactions;
import java.util.Objects;
import java.util.Optional;

final class DuckDbTransactions implements Transactions {
    @Override
    public ReadConsistency readConsistency() {
        return ReadConsistency.TRANSACTION;
    }

    @Override
    public String idQuery() {
        return "SELECT txid_current()";
    }

    @Override
    public boolean missesCommits(int isolation) {
        return false; // it would, but then its lock fails
    }

    @Override
    public Optional<Savepoints> savepoints() {
        return Optional.empty();
    }

    /** A transaction writes to only one of the attached databases. */
    @Override
    public boolean canWriteBoth(TableName first, TableName second) {
        return Objects.equals(first.database(), second.database());
    }
}
