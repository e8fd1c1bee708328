package io.dlproxy;

import io.dlproxy.driver.wrap.ConnectionWrapper;
import io.dlproxy.runtime.connect.ConnectionSpec;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The driver for {@code jdbc:dlproxy:}, followed by the real URL without its {@code jdbc:}. */
public final class Driver implements java.sql.Driver {
    static {
        try {
            DriverManager.registerDriver(new Driver());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    @Override
    public boolean acceptsURL(@Nullable String url) {
        return url != null && ConnectionSpec.isOurs(url);
    }

    @Override
    public @Nullable Connection connect(@Nullable String url, @Nullable Properties info) throws SQLException {
        return url != null && ConnectionSpec.isOurs(url)
                ? ConnectionWrapper.connect(ConnectionSpec.of(url, info))
                : null;
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(@Nullable String url, @Nullable Properties info) throws SQLException {
        return ConnectionSpec.of(url != null && ConnectionSpec.isOurs(url) ? url : "", info)
                .propertyInfo();
    }

    @Override
    public int getMajorVersion() {
        return 0;
    }

    @Override
    public int getMinorVersion() {
        return 1;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() {
        return Logger.getLogger("io.dlproxy");
    }
}
