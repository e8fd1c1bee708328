package io.dlproxy.rewriter.dialect;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.ErrorCode;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises the errors that an engine raised at our request, and gives them our message and {@link ErrorCode}. */
public abstract class ErrorTranslator {
    /** Our text within the engine's own error, from its prefix to its last full stop; absent in any other error. */
    protected abstract Optional<String> raisedText(SQLException error);

    /** Our error, with the engine's as its cause; or the engine's itself, if we did not ask for it. */
    public final SQLException translate(SQLException error) {
        if (error instanceof BatchUpdateException batch) {
            return translateBatch(batch);
        }
        return recognise(error)
                .map(ours -> ours.code().exception(String.valueOf(ours.getMessage()), error))
                .orElse(error);
    }

    /** As {@link #translate}, for an error of a load's step. */
    public final SQLException translateInLoad(SQLException error) {
        return failedPrecondition(error)
                .map(message -> ErrorCode.UNSAFE_TABLE.exception(message, error))
                .orElseGet(() -> translate(error));
    }

    /** Why a load is refused, if the error is the engine's own way to report a precondition that does not hold. */
    protected Optional<String> failedPrecondition(SQLException error) {
        return Optional.empty();
    }

    /** Our own message, if any engine raised the error at our request; else the error's whole message. */
    public static String messageOf(SQLException error) {
        return Installed.DIALECTS.stream()
                .flatMap(dialect -> dialect.errorTranslator().recognise(error).stream())
                .map(ours -> DlproxyException.PREFIX + ours.getMessage())
                .findFirst()
                .orElse(String.valueOf(error.getMessage()));
    }

    /** A batch's error must keep its class and counts. Its own message may quote the SQL, so the next one is read. */
    private SQLException translateBatch(BatchUpdateException batch) {
        return recognise(Objects.requireNonNullElse(batch.getNextException(), batch))
                .map(DlproxyException::toSqlException)
                .<SQLException>map(ours -> new BatchUpdateException(
                        ours.getMessage(),
                        ours.getSQLState(),
                        ours.getErrorCode(),
                        batch.getLargeUpdateCounts(),
                        batch))
                .orElse(batch);
    }

    private Optional<DlproxyException> recognise(SQLException error) {
        return ErrorCode.of(error.getErrorCode()).isPresent()
                ? Optional.empty()
                : raisedText(error).map(DlproxyException::ofRaised);
    }

    /** The first group of the pattern's first match in the error's message. */
    protected static Optional<String> find(Pattern pattern, SQLException error) {
        Matcher match = pattern.matcher(String.valueOf(error.getMessage()));
        return match.find() ? Optional.of(match.group(1)) : Optional.empty();
    }
}
