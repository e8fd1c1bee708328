package io.dlproxy.cli;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.yaml.CatalogFile;
import io.dlproxy.driver.wrap.ConnectionWrapper;
import io.dlproxy.runtime.connect.ConnectionSpec;
import io.dlproxy.runtime.connect.Setting;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where to connect. */
final class Database {
    @Option(
            names = "--url",
            paramLabel = "<jdbc url>",
            description = "The database, with or without 'dlproxy:'. Default: $DLPROXY_URL.")
    private @Nullable String url = System.getenv("DLPROXY_URL");

    @Option(names = "--catalog", paramLabel = "<file>", description = "The catalog file. Default: $DLPROXY_CATALOG.")
    private @Nullable Path catalog;

    @Option(names = "--user", description = "The login, whose password is read from $DLPROXY_PASSWORD.")
    private @Nullable String user;

    @Nullable
    Path catalog() {
        return catalog;
    }

    Catalog readCatalog() throws SQLException {
        Optional<String> file = catalog == null
                ? ConnectionSpec.of(Objects.toString(url, ""), null).catalog()
                : Optional.of(catalog.toString());
        return CatalogFile.read(file.orElseThrow(
                () -> DlproxyException.ofStatement("this command needs a catalog. Add --catalog <file>.")));
    }

    Connection connect() throws SQLException {
        if (url == null) {
            throw DlproxyException.ofStatement(
                    "no database is given. Add --url, such as --url jdbc:duckdb:warehouse.db.");
        }
        return connect(url, catalog);
    }

    Connection connect(String defaultUrl, @Nullable Path catalogFile) throws SQLException {
        String given = url == null ? defaultUrl : url;
        Properties properties = new Properties();
        if (catalogFile != null) {
            properties.setProperty(Setting.CATALOG.key(), catalogFile.toString());
        }
        if (!given.matches("jdbc:(dlproxy:)?duckdb:.*")) { // which has no logins
            properties.compute("user", (key, none) -> user);
            properties.compute("password", (key, none) -> System.getenv("DLPROXY_PASSWORD"));
        }
        return ConnectionWrapper.connect(ConnectionSpec.of(given, properties).streaming());
    }
}
