package io.dlproxy.cli.export;

import io.dlproxy.catalog.TableName;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.Exports;
import io.dlproxy.rewriter.signature.Signature;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;

/** One view, function or procedure in the schema {@code dlproxy}. Its mark changes whenever its definition does. */
public record Export(String name, String mark, List<String> statements) {
    private static final String PREFIX = "dlproxy export ";

    /** How an export compares with what the database has under its name. */
    public enum State {
        MISSING,
        CURRENT,
        STALE,
        /** Somebody else's object has the name. */
        TAKEN
    }

    static Export of(Dialect dialect, String name, Function<Exports.Slot, List<String>> define) {
        String quoted = new TableName(null, Signature.SCHEMA, name).format(dialect.syntax()::quote);
        String mark = PREFIX + digest(String.join("\n", define.apply(new Exports.Slot(quoted, ""))));
        return new Export(name, mark, define.apply(new Exports.Slot(quoted, mark)));
    }

    private static String digest(String text) {
        try {
            return HexFormat.of()
                    .formatHex(
                            MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)), 0, 12);
        } catch (NoSuchAlgorithmException everyJdkHasIt) {
            throw new AssertionError(everyJdkHasIt);
        }
    }

    /** The mark of each object in the schema, by its name; empty for one that no export made. */
    public static Map<String, String> existing(Dialect dialect, Connection connection) throws SQLException {
        java.util.regex.Pattern marked = java.util.regex.Pattern.compile(PREFIX + "\\p{XDigit}{24}");
        Map<String, String> marks = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(dialect.exports().existing())) {
            while (rows.next()) {
                String name = rows.getString(1);
                Matcher mark = marked.matcher(Objects.toString(rows.getString(2), ""));
                marks.put(name, mark.find() ? mark.group() : "");
            }
        }
        return marks;
    }

    public State state(Map<String, String> existing) {
        String found = existing.get(name);
        return found == null
                ? State.MISSING
                : found.isEmpty() ? State.TAKEN : found.equals(mark) ? State.CURRENT : State.STALE;
    }
}
