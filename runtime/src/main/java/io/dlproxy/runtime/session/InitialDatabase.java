package io.dlproxy.runtime.session;

import io.dlproxy.rewriter.dialect.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The database that a connection was opened on. Asking may cost a query and begin a transaction, so it is put off. */
final class InitialDatabase implements CatalogLoader.OwnDatabase {
    private final Connection real;
    private final ServerProduct product;
    private final boolean needed;
    private volatile @Nullable String name;

    /** Unless it is {@code needed}, the connection is never asked, and the name is null. */
    InitialDatabase(Connection real, ServerProduct product, boolean needed) {
        this.real = real;
        this.product = product;
        this.needed = needed;
    }

    @Override
    public @Nullable String name() throws SQLException {
        if (needed && name == null) {
            name = real.getCatalog();
        }
        return name;
    }

    /** Asks now, if the answer could be about to change. */
    void beforeSwitch() {
        try {
            if (needed
                    && name == null
                    && product.dialect().filter(Dialect::switchesDatabase).isPresent()) {
                name();
            }
        } catch (SQLException closedOrAborted) {
            // Such a connection cannot switch either, and the caller may be about to roll it back.
        }
    }
}
