package io.dlproxy;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.driver.wrap.ConnectionWrapper;
import io.dlproxy.driver.wrap.Wrappers;
import io.dlproxy.runtime.connect.ConnectionSpec;
import io.dlproxy.runtime.connect.Setting;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A data source over a JDBC URL, with or without {@code dlproxy:} in it, or over another data source. */
public final class DataSource implements javax.sql.DataSource {
    private final Properties properties = new Properties();
    private javax.sql.@Nullable DataSource delegate;
    private @Nullable String url;
    private @Nullable PrintWriter logWriter;
    private int loginTimeout;

    /** For pools and containers, which go on to call the setters. */
    public DataSource() {}

    public DataSource(String url) {
        this.url = url;
    }

    public DataSource(javax.sql.DataSource delegate) {
        this.delegate = delegate;
    }

    public void setUrl(String url) {
        this.url = url;
    }

    public void setDataSource(javax.sql.DataSource delegate) {
        this.delegate = delegate;
    }

    /** The path of the catalog file. */
    public void setCatalog(String path) {
        properties.setProperty(Setting.CATALOG.key(), path);
    }

    public void setUser(String user) {
        properties.setProperty("user", user);
    }

    public void setPassword(String password) {
        properties.setProperty("password", password);
    }

    @Override
    public Connection getConnection() throws SQLException {
        return getConnection(properties.getProperty("user"), properties.getProperty("password"));
    }

    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password) throws SQLException {
        if (delegate != null) {
            ConnectionSpec settings = ConnectionSpec.of("", properties);
            return ConnectionWrapper.around(
                    user == null ? delegate.getConnection() : delegate.getConnection(user, password), settings);
        }
        if (url == null) {
            throw DlproxyException.ofStatement(
                            "this data source has nothing to connect to. Call setUrl or setDataSource.")
                    .toSqlException();
        }
        Properties login = (Properties) properties.clone();
        login.compute("user", (key, old) -> user);
        login.compute("password", (key, old) -> password);
        return ConnectionWrapper.connect(ConnectionSpec.of(url, login));
    }

    @Override
    public @Nullable PrintWriter getLogWriter() throws SQLException {
        return delegate == null ? logWriter : delegate.getLogWriter();
    }

    @Override
    public void setLogWriter(@Nullable PrintWriter out) throws SQLException {
        logWriter = out;
        if (delegate != null) {
            delegate.setLogWriter(out);
        }
    }

    /** With a URL, the real driver's own {@code loginTimeout} setting decides. */
    @Override
    public void setLoginTimeout(int seconds) throws SQLException {
        loginTimeout = seconds;
        if (delegate != null) {
            delegate.setLoginTimeout(seconds);
        }
    }

    @Override
    public int getLoginTimeout() throws SQLException {
        return delegate == null ? loginTimeout : delegate.getLoginTimeout();
    }

    @Override
    public Logger getParentLogger() {
        return Logger.getLogger("io.dlproxy");
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        return Wrappers.unwrap(this, delegate, type);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) throws SQLException {
        return Wrappers.isWrapperFor(this, delegate, type);
    }
}
