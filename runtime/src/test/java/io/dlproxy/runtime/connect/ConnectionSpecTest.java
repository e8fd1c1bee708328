package io.dlproxy.runtime.connect;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionSpecTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:sqlserver://h;dlproxy.catalog=c.yaml;a=1                        | jdbc:sqlserver://h;a=1                          | c.yaml
            jdbc:sqlserver://h;password={a;{}}=;dlproxy.x=1};DLPROXY.Catalog={c;}}} | jdbc:sqlserver://h;password={a;{}}=;dlproxy.x=1} | c;}
            jdbc:postgresql://h/d?dlproxy.catalog=a%20b&password=%3B;{}=         | jdbc:postgresql://h/d?password=%3B;{}=          | a b
            jdbc:postgresql://h/d?a=1&dlproxy.catalog=c&b=2                      | jdbc:postgresql://h/d?a=1&b=2                   | c
            jdbc:postgresql://h/d?dlproxy.catalog=c                              | jdbc:postgresql://h/d                           | c
            jdbc:duckdb:w.db;dlproxy.catalog=C:\\a b\\c.yaml                     | jdbc:duckdb:w.db                                | C:\\a b\\c.yaml
            """)
    void ourSettingsAreTakenOutAndTheRestStays(String url, String rest, String catalog) {
        assertThat(new JdbcUrl(url).without(Setting::isOurs).text()).isEqualTo(rest);
        assertThat(new JdbcUrl(url).properties(Setting::isOurs).values()).containsExactly(catalog);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:sqlserver://h;password={hunter2;hunter2}};hunter2};a=1",
                "jdbc:sqlserver://h;trustStorePassword=hunter2;accessToken=hunter2",
                "jdbc:postgresql://h/d?password=hunter2&sslpassword=hunter2",
                "jdbc:postgresql://h/d;password=hunter2",
                "jdbc:sqlserver://h;keyVaultProviderClientKey=hunter2;clientKey=hunter2;ofNextYear=hunter2",
                "jdbc:sqlserver://h;user=me&pass=hunter2",
                "jdbc:sqlserver://h;password=a;hunter2",
                "jdbc:postgresql://h/d?user=me;key=hunter2",
                "jdbc:postgresql://h/d?options=-c%20app.key=hunter2",
                "jdbc:db2://h:50000/d:password=hunter2;",
                "jdbc:mysql://(host=h,password=hunter2)/d",
                "jdbc:other://me:hunter2;hunter2@h/d",
                "jdbc:other://me:hunter2@h/d",
                "jdbc:duckdb:md:d?motherduck_token=hunter2",
                "jdbc:oracle:thin:me/hunter2@h:1521/d"
            })
    void secretsNeverShow(String url) {
        assertThat(new JdbcUrl(url).toString()).doesNotContain("hunter2").startsWith(url.substring(0, 12));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:sqlserver://h\\i:1433;x=1;databaseName={a;b};user=me@h | jdbc:sqlserver://h\\i:1433;databaseName={a;b};user=me@h
            jdbc:postgresql://h:5432/d?x=1&sslmode=require&user=me       | jdbc:postgresql://h:5432/d?sslmode=require&user=me
            jdbc:duckdb:/data/w.db;x=1                                   | jdbc:duckdb:/data/w.db
            """)
    void theAddressAndHarmlessSettingsShow(String url, String shown) {
        assertThat(new JdbcUrl(url)).hasToString(shown);
    }

    @Test
    void aMessageLosesTheSettingsThatItQuotes() {
        assertThat(new JdbcUrl("jdbc:sqlserver://h;databaseName=staging;clientKey=hunter2")
                        .redact("hunter2 is no key for staging"))
                .isEqualTo("… is no key for staging");
    }

    /** Only parsed: PostgreSQL's own driver would take this URL for one of its default host. */
    @Test
    void dlproxyMayFollowPostgreSqlsName() throws SQLException {
        String url = "jdbc:postgresql:dlproxy://127.0.0.1:1/d?dlproxy.catalog=c&a=1";
        assertThat(ConnectionSpec.isOurs(url)).isTrue();
        assertThat(ConnectionSpec.of(url, null).url().text()).isEqualTo("jdbc:postgresql://127.0.0.1:1/d?a=1");
        assertThat(ConnectionSpec.of(url, null).catalog()).hasValue("c");
    }
}
