package io.dlproxy.driver.wrap;

import io.dlproxy.driver.JdbcUrl;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The real metadata, with nothing raw and no secret in it. */
abstract class MetaDataWrapper extends Forwarding implements DatabaseMetaData {
    final DatabaseMetaData real;
    private final ConnectionWrapper connection;

    MetaDataWrapper(DatabaseMetaData real, ConnectionWrapper connection) {
        this.real = real;
        this.connection = connection;
    }

    static native MetaDataWrapper of(DatabaseMetaData real, ConnectionWrapper connection);

    @Override
    final DatabaseMetaData real() {
        return real;
    }

    final @Nullable ResultSet wrap(@Nullable ResultSet rows) {
        return rows == null ? null : ResultSetWrapper.of(rows, connection, null);
    }

    final @Nullable Connection wrap(@Nullable Connection owner) {
        return owner == null ? null : connection;
    }

    /** The real URL, by which tools choose their dialect. */
    @Override
    public @Nullable String getURL() throws SQLException {
        String url = real.getURL();
        return url == null ? null : new JdbcUrl(url).withoutSecrets();
    }
}
