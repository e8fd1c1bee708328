package io.dlproxy.runtime.connect;

import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** Finds the driver of a URL, also from a class loader in which none has been registered. */
final class RealDrivers {
    private RealDrivers() {}

    static Optional<java.sql.Driver> find(String url) {
        return DriverManager.drivers()
                .filter(driver -> accepts(driver, url))
                .findFirst()
                .or(() -> load(RealDrivers.class.getClassLoader(), url))
                .or(() -> load(Thread.currentThread().getContextClassLoader(), url));
    }

    private static Optional<java.sql.Driver> load(ClassLoader loader, String url) {
        return ServiceLoader.load(java.sql.Driver.class, loader).stream()
                .flatMap(RealDrivers::instantiate)
                .filter(driver -> accepts(driver, url))
                .findFirst();
    }

    private static Stream<java.sql.Driver> instantiate(ServiceLoader.Provider<java.sql.Driver> provider) {
        try {
            return Stream.of(provider.get());
        } catch (ServiceConfigurationError anotherDatabasesProblem) {
            return Stream.empty();
        }
    }

    private static boolean accepts(java.sql.Driver driver, String url) {
        try {
            return driver.acceptsURL(url);
        } catch (SQLException notItsUrl) {
            return false;
        }
    }
}
