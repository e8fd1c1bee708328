package io.dlproxy.catalog;

import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Input that dlproxy will not act on. The message names the cause and the mend. */
public final class Refusal extends RuntimeException {
    public static final String PREFIX = "dlproxy: ";

    private static final long serialVersionUID = 1L;
    private static final Pattern QUOTED = Pattern.compile("(?s)" + PREFIX + ".*?\\.(?=\"(\\n|\\z)|' to data type|\\z)");

    // Never 0A000 or class 08: pools evict a connection on those.
    private final String sqlState;

    private Refusal(String sqlState, String message) {
        super(message);
        this.sqlState = sqlState;
    }

    /** The statement asks for something that cannot be done. */
    public static Refusal ofStatement(String message) {
        return new Refusal("42000", message);
    }

    /** The catalog is wrong, or does not match the database. */
    public static Refusal ofCatalog(String message) {
        return new Refusal("F0000", message);
    }

    /** Our own message within an error that the database raised at our request; else the error's whole message. */
    public static String messageOf(SQLException error) {
        String message = String.valueOf(error.getMessage());
        Matcher ours = QUOTED.matcher(message);
        return ours.find() ? ours.group() : message;
    }

    public SQLException toSqlException() {
        return new SQLException(PREFIX + getMessage(), sqlState);
    }
}
