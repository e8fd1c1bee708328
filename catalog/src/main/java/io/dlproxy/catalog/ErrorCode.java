package io.dlproxy.catalog;

import java.sql.SQLException;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of cause for which dlproxy fails. Callers test the numbers and SQLStates, and exports store the numbers,
 * so neither may change. No SQLState is 0A000 or of class 08, as pools evict a connection on those.
 */
public enum ErrorCode {
    INVALID_STATEMENT(71001, "42000"),
    INVALID_CATALOG(71002, "F0000"),
    INVALID_INDEX(71003, "07009"),
    INVALID_GETTER(71004, "22018"),
    OWN_TABLES_UNAVAILABLE(71005, "42501"),
    /** The database raised a message of ours that states no code, as the exports of earlier releases do. */
    UNSPECIFIED(72000, "22000"),
    INVALID_KEY(72001, "22000"),
    DUPLICATE_KEY(72002, "22000"),
    INVALID_VALUE(72003, "22000"),
    MASS_DELETE(72004, "22000"),
    TIMESTAMP_OUT_OF_ORDER(72005, "22000"),
    UNLOADED_LANDING_ROWS(72006, "22000"),
    CHECKSUM_MISMATCH(72007, "22000"),
    UNSAFE_TABLE(72008, "22000"),
    STALE_PLAN(72009, "22000"),
    CONCURRENT_CHANGE(72010, "22000"),
    CANNOT_UNDO(72011, "22000"),
    KEY_STILL_DELIVERED(72012, "22000"),
    TRANSACTION_ROLLED_BACK(73001, "40000"),
    CANCELLED(73002, "57014");

    private final int number;
    private final String sqlState;

    ErrorCode(int number, String sqlState) {
        this.number = number;
        this.sqlState = sqlState;
    }

    public static Optional<ErrorCode> of(int number) {
        return Stream.of(values()).filter(code -> code.number == number).findFirst();
    }

    /** What {@link SQLException#getErrorCode} gives. */
    public int number() {
        return number;
    }

    public String sqlState() {
        return sqlState;
    }

    /** Whether a message of this kind can hold a value of the user's rows or arguments. */
    public boolean mayQuoteData() {
        return switch (this) {
            case INVALID_STATEMENT, UNSPECIFIED, INVALID_KEY, DUPLICATE_KEY, INVALID_VALUE, TRANSACTION_ROLLED_BACK ->
                true;
            default -> false;
        };
    }

    public SQLException exception(String message) {
        return exception(message, null);
    }

    public SQLException exception(String message, @Nullable Throwable cause) {
        return new SQLException(DlproxyException.PREFIX + message, sqlState, number, cause);
    }

    /** The text for the database to raise. A message is all that every engine passes on, so it ends with the code. */
    public String raised(String message) {
        return DlproxyException.PREFIX + message + suffix();
    }

    /** How a {@link #raised} text ends. */
    public String suffix() {
        return " Error code " + number + ".";
    }
}
