package io.dlproxy.runtime.transfer;

import io.dlproxy.catalog.OtherServer;
import io.dlproxy.runtime.connect.ConnectionSpec;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;

/** Connects to a server that the catalog names. */
final class RemoteServer {
    private RemoteServer() {}

    /** DuckDB opens a file that this process has open already only under the same settings. */
    static Connection connect(OtherServer server) throws SQLException {
        try {
            return ConnectionSpec.of(server.url(), server.login()).streaming().connectReal();
        } catch (SQLException error) {
            if (!String.valueOf(error.getMessage()).contains("with a different configuration")) {
                throw error;
            }
            return ConnectionSpec.of(server.url(), server.login()).connectReal();
        }
    }

    /** A query timeout needs a server that answers, so the load's also bounds each wait for the network. */
    static void setNetworkTimeout(Connection source, int seconds) throws SQLException {
        try {
            if (seconds > 0) {
                source.setNetworkTimeout(Runnable::run, (int) Math.min(1000L * seconds, Integer.MAX_VALUE));
            }
        } catch (SQLFeatureNotSupportedException embedded) {
            // There is no network to wait for.
        }
    }
}
