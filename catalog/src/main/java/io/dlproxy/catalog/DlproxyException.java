package io.dlproxy.catalog;

import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Input that dlproxy will not act on. The message names the cause and the mend. */
public final class DlproxyException extends RuntimeException {
    public static final String PREFIX = "dlproxy: ";

    private static final long serialVersionUID = 1L;
    /** The engines quote our message in their own, with the marks of the server's language. */
    private static final Pattern QUOTED =
            Pattern.compile("(?s)" + PREFIX + ".*?\\.(?=[\\s\u00a0]?[\"«»”](\\n|\\z)|' to data type|\\z)");

    // Never 0A000 or class 08: pools evict a connection on those.
    private final String sqlState;

    private DlproxyException(String sqlState, String message) {
        super(message);
        this.sqlState = sqlState;
    }

    /** The statement asks for something that cannot be done. */
    public static DlproxyException ofStatement(String message) {
        return new DlproxyException("42000", message);
    }

    /** The catalog is wrong, or does not match the database. */
    public static DlproxyException ofCatalog(String message) {
        return new DlproxyException("F0000", message);
    }

    /** Our own message within an error that the database raised at our request; else the error's whole message. */
    public static String messageOf(SQLException error) {
        return raisedIn(error).orElse(String.valueOf(error.getMessage()));
    }

    /** Our own message, if the database raised the error at our request. */
    public static Optional<String> raisedIn(SQLException error) {
        Matcher ours = QUOTED.matcher(String.valueOf(error.getMessage()));
        return ours.find() ? Optional.of(ours.group()) : Optional.empty();
    }

    public SQLException toSqlException() {
        return new SQLException(PREFIX + getMessage(), sqlState);
    }
}
