package io.dlproxy.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dlproxy.DataSource;
import io.dlproxy.Driver;
import java.lang.reflect.Proxy;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class DriverTest {
    @Test
    void theRealDriverGetsAllButOurProperties() throws SQLException {
        Recorder recorder = new Recorder();
        java.sql.Driver real = (java.sql.Driver) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {java.sql.Driver.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "acceptsURL" -> arguments[0].toString().startsWith("jdbc:mock:");
                    case "connect" ->
                        !arguments[0].toString().startsWith("jdbc:mock:")
                                ? null
                                : arguments[0].toString().contains("bad")
                                        ? rejected(arguments[0])
                                        : recorder.invoke(proxy, method, arguments);
                    default -> recorder.invoke(proxy, method, arguments);
                });
        Properties defaults = new Properties();
        defaults.setProperty("user", "u");
        Properties given = new Properties(defaults);
        given.setProperty("password", "p;{}=");
        given.setProperty("dlproxy.catalog", "c.yaml");
        DriverManager.registerDriver(real);
        try {
            DriverManager.getConnection("jdbc:dlproxy:mock:x;a=1", given);
            assertThat(recorder.calls.get(recorder.calls.size() - 1).arguments())
                    .containsExactly("jdbc:mock:x;a=1", Map.of("user", "u", "password", "p;{}="));
            assertThat(given).containsKey("dlproxy.catalog");
            assertThatThrownBy(() -> new DataSource("jdbc:mock:bad;password=hunter2").getConnection())
                    .hasMessage("cannot parse jdbc:mock:bad")
                    .hasNoCause();
        } finally {
            DriverManager.deregisterDriver(real);
        }
    }

    private static Object rejected(Object url) throws SQLException {
        throw new SQLException("cannot parse " + url);
    }

    @Test
    void aForeignUrlGivesNullAndABadOneAMessage() throws SQLException {
        Driver driver = new Driver();
        assertThat(driver.connect("jdbc:sqlserver://localhost", new Properties()))
                .isNull();
        assertThat(driver.acceptsURL("jdbc:postgresql:dlproxy://127.0.0.1:1/d")).isTrue();
        assertThat(driver.acceptsURL("jdbc:sqlserver:dlproxy://localhost")).isTrue();
        assertThatThrownBy(() -> driver.connect("jdbc:dlproxy:nothing://h;password=hunter2", null))
                .hasMessageContaining("jdbc:nothing:")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> driver.connect("jdbc:dlproxy:nothing:;dlproxy.catalogue=c", null))
                .hasMessageContaining("Did you mean 'dlproxy.catalog'?");
        assertThatThrownBy(() -> driver.connect("jdbc:dlproxy:postgresql://localhost/d;dlproxy.catalog=c", null))
                .hasMessageContaining("?dlproxy.catalog=");
    }

    @Test
    void toolsLearnOurSettingsAndTheRealDrivers() throws SQLException {
        DriverPropertyInfo[] info =
                new Driver().getPropertyInfo("jdbc:dlproxy:sqlserver://localhost;dlproxy.catalog=c", null);
        assertThat(info)
                .extracting(property -> property.name)
                .startsWith("dlproxy.catalog")
                .contains("databaseName");
        assertThat(info[0].value).isEqualTo("c");
    }

    @Test
    void aDataSourceWrapsAnother() throws SQLException {
        DataSource source = new DataSource(new Recorder().make(javax.sql.DataSource.class));
        assertThatThrownBy(() -> source.getConnection().nativeSQL("SELECT * FROM PSA_CURRENT(x)"))
                .hasMessageContaining("not available on Otherbase");
    }
}
