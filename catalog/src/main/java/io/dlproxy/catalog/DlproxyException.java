package io.dlproxy.catalog;

import java.sql.SQLException;
import java.util.stream.Stream;

/** Input that dlproxy will not act on. The message names the cause and the remedy. */
public final class DlproxyException extends RuntimeException {
    public static final String PREFIX = "dlproxy: ";

    private static final long serialVersionUID = 1L;

    private final ErrorCode code;

    public DlproxyException(ErrorCode code, String message) {
        super(message);
        this.code = code;
    }

    /** The statement asks for something that cannot be done. */
    public static DlproxyException ofStatement(String message) {
        return new DlproxyException(ErrorCode.INVALID_STATEMENT, message);
    }

    /** The catalog is wrong, or does not match the database. */
    public static DlproxyException ofCatalog(String message) {
        return new DlproxyException(ErrorCode.INVALID_CATALOG, message);
    }

    /** Reads back a text of {@link ErrorCode#raised}, which may lack its code. */
    public static DlproxyException ofRaised(String text) {
        String message = text.startsWith(PREFIX) ? text.substring(PREFIX.length()) : text;
        return Stream.of(ErrorCode.values())
                .filter(code -> message.endsWith(code.suffix()))
                .map(code -> new DlproxyException(code, message.substring(0, message.lastIndexOf(code.suffix()))))
                .findFirst()
                .orElseGet(() -> new DlproxyException(ErrorCode.UNSPECIFIED, message));
    }

    public ErrorCode code() {
        return code;
    }

    public SQLException toSqlException() {
        return code.exception(String.valueOf(getMessage()));
    }
}
