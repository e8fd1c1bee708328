package io.dlproxy.runtime.connect;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Names;
import java.sql.Connection;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What to connect to: the real URL and properties, and our settings taken out of both. */
public final class ConnectionSpec {
    private static final String PREFIX = "jdbc:dlproxy:";

    /** For tools that choose their dialect by the start of the URL. */
    private static final Pattern ALIAS = Pattern.compile("(?i)jdbc:(sqlserver|postgresql):dlproxy:");

    private final JdbcUrl url;
    private final Properties properties = new Properties();
    private final Map<Setting, String> settings = new EnumMap<>(Setting.class);

    private ConnectionSpec(JdbcUrl given, Properties info) {
        for (Setting setting : Setting.values()) {
            settings.compute(setting, (key, none) -> System.getenv(setting.variable()));
        }
        given.properties(Setting::isOurs).forEach((key, value) -> settings.put(Setting.named(key), value));
        url = given.without(Setting::isOurs);
        for (Setting setting : Setting.values()) {
            if (url.hasMisplaced(setting.key())) {
                throw DlproxyException.ofStatement(
                        "this URL's driver separates settings otherwise. Write " + url.example(setting.key()));
            }
        }
        info.stringPropertyNames().forEach(key -> properties.put(key, info.getProperty(key))); // the defaults too
        properties.putAll(info);
        for (Object key : List.copyOf(properties.keySet())) {
            if (Setting.isOurs(key.toString())) {
                Setting setting = Setting.named(key.toString());
                String value = String.valueOf(properties.remove(key));
                if (!value.isBlank()) { // a tool's form sends the fields that were left empty
                    settings.put(setting, value);
                }
            }
        }
    }

    public static boolean isOurs(String url) {
        return startsWith(url, PREFIX) || ALIAS.matcher(url).lookingAt();
    }

    /** From one of our URLs, or from the real one. */
    public static ConnectionSpec of(String url, @Nullable Properties info) throws SQLException {
        Matcher alias = ALIAS.matcher(url);
        String real = alias.lookingAt()
                ? "jdbc:" + Names.fold(alias.group(1)) + ":" + url.substring(alias.end())
                : startsWith(url, PREFIX)
                        ? "jdbc:" + url.substring(PREFIX.length()).replaceFirst("^jdbc:", "")
                        : url;
        try {
            return new ConnectionSpec(new JdbcUrl(real), info == null ? new Properties() : info);
        } catch (DlproxyException refusal) {
            throw refusal.toSqlException();
        }
    }

    private static boolean startsWith(String url, String prefix) {
        return url.regionMatches(true, 0, prefix, 0, prefix.length());
    }

    /** Asks DuckDB's driver to stream results, as it otherwise holds each one whole. */
    public ConnectionSpec streaming() {
        if (url.scheme().equals("jdbc:duckdb:")) {
            properties.putIfAbsent("jdbc_stream_results", "true");
        }
        return this;
    }

    public Connection connectReal() throws SQLException {
        java.sql.Driver driver = RealDrivers.find(url.text()).orElseThrow(this::noDriver);
        Connection real;
        try {
            real = driver.connect(url.text(), properties);
        } catch (SQLException e) {
            throw withoutSecrets(e);
        }
        if (real == null) {
            throw noDriver();
        }
        AgentProtocol.leaveAlone(real);
        return real;
    }

    JdbcUrl url() {
        return url;
    }

    public Optional<String> catalog() {
        return Optional.ofNullable(settings.get(Setting.CATALOG)).filter(path -> !path.isBlank());
    }

    /** Our settings, then the real driver's. */
    public DriverPropertyInfo[] propertyInfo() throws SQLException {
        List<DriverPropertyInfo> all = new ArrayList<>();
        Stream.of(Setting.values()).forEach(setting -> all.add(setting.info(settings.get(setting))));
        Optional<java.sql.Driver> driver = RealDrivers.find(url.text());
        if (driver.isPresent()) {
            try {
                all.addAll(List.of(driver.get().getPropertyInfo(url.text(), properties)));
            } catch (SQLException e) {
                throw withoutSecrets(e);
            }
        }
        return all.toArray(DriverPropertyInfo[]::new);
    }

    private SQLException noDriver() {
        return DlproxyException.ofStatement("no JDBC driver accepts this " + url.scheme()
                        + " URL. Check the URL, and put that database's driver beside dlproxy on the class path.")
                .toSqlException();
    }

    /** Some drivers quote the URL, or a setting, when they cannot read it. A cause that does so is left out. */
    private SQLException withoutSecrets(SQLException e) {
        boolean reveals = Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
                .limit(100) // causes can form a ring
                .map(cause -> String.valueOf(cause.getMessage()))
                .anyMatch(message -> !url.redact(message).equals(message));
        return reveals
                ? new SQLException(url.redact(String.valueOf(e.getMessage())), e.getSQLState(), e.getErrorCode())
                : e;
    }
}
