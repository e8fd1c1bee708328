package io.dlproxy.rewriter.dialect.sqlserver;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.rewriter.dialect.ErrorTranslator;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads our text from a failed conversion, or from a THROW. */
final class SqlServerErrorTranslator extends ErrorTranslator {
    private static final int THROWN = 50000;

    /** A failed conversion, and Babelfish's number for PostgreSQL's failed cast. */
    private static final Set<Integer> CONVERSIONS = Set.of(245, 33557097);

    private static final Pattern WHOLE = Pattern.compile("(?s)\\A(" + DlproxyException.PREFIX + ".*)");

    /** A conversion error has the value in mid-sentence, in the quotation marks of the session's language. */
    private static final Pattern QUOTED =
            Pattern.compile("(?s)(" + DlproxyException.PREFIX + ".*\\.)[ \u00a0]?['\"«»”]");

    @Override
    protected Optional<String> raisedText(SQLException error) {
        if (error.getErrorCode() == THROWN) {
            return find(WHOLE, error);
        }
        return CONVERSIONS.contains(error.getErrorCode()) ? find(QUOTED, error) : Optional.empty();
    }
}
