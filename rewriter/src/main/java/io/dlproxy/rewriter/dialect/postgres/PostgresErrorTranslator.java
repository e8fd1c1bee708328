package io.dlproxy.rewriter.dialect.postgres;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.rewriter.dialect.ErrorTranslator;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads our text from a failed cast, or from the RAISE of an exported procedure. */
final class PostgresErrorTranslator extends ErrorTranslator {
    private static final Pattern AFFECTED_BY_POLICY =
            Pattern.compile("query would be affected by row-level security policy for table \"(.*)\"");

    /** invalid_text_representation, data_exception and raise_exception. */
    private static final Set<String> STATES = Set.of("22P02", "22000", "P0001");

    /**
     * The text starts on the first line, in the quotation marks of the server's language if a cast failed. The indented
     * lines after it are context, which may quote our SQL and so messages that were never raised.
     */
    private static final Pattern RAISED =
            Pattern.compile("(?s)\\A[^\\n]*?(" + DlproxyException.PREFIX + ".*?\\.)[ \u00a0]?[\"«»”]?(\\n  \\S|\\z)");

    @Override
    protected Optional<String> raisedText(SQLException error) {
        return STATES.contains(String.valueOf(error.getSQLState())) ? find(RAISED, error) : Optional.empty();
    }

    /** A policy behind a function escapes the preconditions, and only shows when row_security is off. */
    @Override
    protected Optional<String> failedPrecondition(SQLException error) {
        Matcher policy = AFFECTED_BY_POLICY.matcher(String.valueOf(error.getMessage()));
        return policy.find()
                ? Optional.of(PostgresPreconditions.HIDDEN_ROWS.formatted(policy.group(1)))
                : Optional.empty();
    }
}
