package io.dlproxy.runtime.connect;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Names;
import java.sql.DriverPropertyInfo;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The driver's own settings. */
public enum Setting {
    CATALOG(
            "DLPROXY_CATALOG",
            "The path of the catalog file. Without one, PSA tables are found by their primary keys.");

    static final String PREFIX = "dlproxy.";

    private final String variable;
    private final String description;

    Setting(String variable, String description) {
        this.variable = variable;
        this.description = description;
    }

    static boolean isOurs(String key) {
        return Names.fold(key).startsWith(PREFIX);
    }

    static Setting named(String key) {
        return Names.find(List.of(values()), Setting::key, key)
                .orElseThrow(() -> DlproxyException.ofStatement("there is no setting " + key + "."
                        + Names.suggestion(
                                key, Stream.of(values()).map(Setting::key).toList())));
    }

    public String key() {
        return PREFIX + Names.fold(name());
    }

    /** The environment variable that stands in when the setting is not given. */
    public String variable() {
        return variable;
    }

    DriverPropertyInfo info(@Nullable String value) {
        DriverPropertyInfo info = new DriverPropertyInfo(key(), value);
        info.description = description;
        return info;
    }
}
