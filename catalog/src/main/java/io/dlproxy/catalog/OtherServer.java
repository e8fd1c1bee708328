package io.dlproxy.catalog;

import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One entry under {@code connections:}. Each {@code ${env:NAME}} is read only when its value is asked for. */
public final class OtherServer {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{env:([^}]*)}");

    private final Place place;
    private final String url;
    private final Map<String, String> login;

    public OtherServer(Place place, String url, Map<String, String> login) {
        this.place = place;
        this.url = url;
        this.login = Map.copyOf(login);
    }

    public String url() {
        return expand(url);
    }

    public Properties login() {
        Properties properties = new Properties();
        login.forEach((key, value) -> properties.setProperty(key, expand(value)));
        return properties;
    }

    private String expand(String text) {
        return VARIABLE.matcher(text).replaceAll(variable -> {
            String value = System.getenv(variable.group(1));
            if (value == null) {
                throw place.refuse(
                        "the environment variable " + variable.group(1) + " is not set. Set it for this program.");
            }
            return Matcher.quoteReplacement(value);
        });
    }
}
