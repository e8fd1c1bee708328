package io.dlproxy.runtime.connect;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Names;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A real driver's URL, whose properties can be taken out while all else stays as it was typed. */
public final class JdbcUrl {
    /** {@code ;key=value}, where a value in braces may hold anything, and a closing brace twice. */
    private static final Pattern LISTED =
            Pattern.compile(";([^=;]*+)=(?:\\s*+\\{((?:[^}]++|}})*+)}\\s*+(?=;|\\z)|([^;]*+))");

    private static final Pattern QUERIED = Pattern.compile("[?&]([^=&]*+)=()([^&]*+)");
    private static final Pattern USER_INFO = Pattern.compile("(?s)(//[^/:@]*+(?=:)|:\\w++(?=/[^/]))[:/].*@");

    /** Where the settings start, by any driver's grammar. In DB2's they follow a colon, and in MySQL's a bracket. */
    private static final Pattern SETTINGS = Pattern.compile("[;?&]|[:/,(][^:/,(;?&=]*+=");

    /** The settings that may be shown. Drivers keep adding secret ones, under names that no rule foresees. */
    private static final Set<String> HARMLESS = Set.of(("applicationintent applicationname authentication"
                    + " authenticationscheme database databasename encrypt failoverpartner hostnameincertificate"
                    + " instancename integratedsecurity logintimeout multisubnetfailover port portnumber"
                    + " sendstringparametersasunicode servername sockettimeout trustservercertificate user username"
                    + " connecttimeout currentschema readonly ssl sslmode targetservertype"
                    + " access_mode jdbc_stream_results memory_limit threads")
            .split(" "));

    /** A shorter value is as likely to be a word or a number of the message's own. */
    private static final int SHORTEST_REDACTED = 6;

    private final String text;
    private final boolean query;

    public JdbcUrl(String text) {
        this.text = text;
        boolean lists = text.startsWith("jdbc:sqlserver:") || text.startsWith("jdbc:duckdb:");
        this.query = text.startsWith("jdbc:postgresql:") || (!lists && text.contains("?"));
    }

    /** The part that names the driver, which is safe to print. */
    String scheme() {
        return text.replaceFirst("(?s)^(\\w*:?\\w*:?).*", "$1");
    }

    /** How this URL's grammar writes a further property. */
    String example(String key) {
        return (query ? "?" : ";") + key + "=…";
    }

    /** The values of the properties whose keys match. */
    Map<String, String> properties(Predicate<String> wanted) {
        Map<String, String> found = new LinkedHashMap<>();
        matcher()
                .results()
                .filter(property -> wanted.test(property.group(1).strip()))
                .forEach(property -> found.put(property.group(1).strip(), value(property.group(2), property.group(3))));
        return found;
    }

    private String value(@Nullable String braced, @Nullable String plain) {
        if (plain == null) {
            return requireNonNull(braced).replace("}}", "}");
        }
        try {
            return query ? URLDecoder.decode(plain, StandardCharsets.UTF_8) : plain.strip();
        } catch (IllegalArgumentException e) {
            throw DlproxyException.ofStatement("the URL holds a % that starts no escape. Write it as %25.");
        }
    }

    JdbcUrl without(Predicate<String> unwanted) {
        String rest =
                matcher().replaceAll(property -> unwanted.test(property.group(1).strip()) ? "" : "$0");
        int mark = text.indexOf('?');
        boolean lostMark = query && mark >= 0 && mark < rest.length() && rest.charAt(mark) == '&';
        return new JdbcUrl(lostMark ? rest.substring(0, mark) + "?" + rest.substring(mark + 1) : rest);
    }

    private Matcher matcher() {
        return (query ? QUERIED : LISTED).matcher(text);
    }

    /** Whether this key follows a separator of another grammar, so that it has become part of something else. */
    boolean hasMisplaced(String key) {
        String unbraced = matcher().replaceAll(property -> property.group(3) == null ? "" : "$0");
        return Names.fold(unbraced).contains(key + "=");
    }

    /** The address, and the settings that are known to be harmless. */
    public String withoutSecrets() {
        Matcher settings = SETTINGS.matcher(text);
        int end = settings.find() ? settings.start() : text.length();
        int at = text.indexOf('@', end);
        boolean inUserInfo = at >= 0 && text.lastIndexOf('=', at) < 0; // a password that holds a separator
        StringBuilder shown = new StringBuilder(
                USER_INFO.matcher(text.substring(0, inUserInfo ? at + 1 : end)).replaceFirst("$1@"));
        String separator = query ? "?" : ";";
        for (MatchResult property : matcher().results().toList()) {
            if (isHarmless(property)) {
                shown.append(separator).append(property.group().substring(1));
                separator = query ? "&" : ";";
            }
        }
        return shown.toString();
    }

    /** A value with {@code =} may hold a further setting, after the wrong separator. */
    private static boolean isHarmless(MatchResult property) {
        return HARMLESS.contains(Names.fold(property.group(1).strip()))
                && property.group().indexOf('=') == property.group().lastIndexOf('=');
    }

    /** A driver's message, without whatever it quotes of this URL that may be secret. */
    String redact(String message) {
        String safe = text.isEmpty() ? message : message.replace(text, withoutSecrets());
        for (MatchResult property : matcher().results().toList()) {
            String value = Objects.requireNonNullElse(property.group(3), property.group(2));
            if (!isHarmless(property) && value.length() >= SHORTEST_REDACTED) {
                safe = safe.replaceAll("(?<!\\w)" + Pattern.quote(value) + "(?!\\w)", "…");
            }
        }
        return safe;
    }

    /** The URL, secrets included, for the real driver alone. */
    String text() {
        return text;
    }

    @Override
    public String toString() {
        return withoutSecrets();
    }
}
