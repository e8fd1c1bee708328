package io.dlproxy.runtime.session;

import io.dlproxy.rewriter.dialect.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which engine a connection leads to. It is asked once, when a statement first needs to know. */
final class ServerProduct {
    private final Connection real;
    private volatile @Nullable String name;

    ServerProduct(Connection real) {
        this.real = real;
    }

    String name() throws SQLException {
        if (name == null) {
            name = real.getMetaData().getDatabaseProductName();
        }
        return name;
    }

    /** Absent for an engine that has none. */
    Optional<Dialect> dialect() throws SQLException {
        return Dialect.of(name());
    }

    /** The same without asking, and so absent until somebody has. */
    Optional<Dialect> knownDialect() {
        return Optional.ofNullable(name).flatMap(Dialect::of);
    }
}
