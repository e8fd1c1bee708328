package io.dlproxy.rewriter.dialect.duckdb;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.rewriter.dialect.ErrorTranslator;
import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Pattern;

/** DuckDB's driver gives no SQLState or number, so only the error's heading tells a call of {@code error()}. */
final class DuckDbErrorTranslator extends ErrorTranslator {
    private static final Pattern RAISED =
            Pattern.compile("(?s)Invalid Input Error: (" + DlproxyException.PREFIX + ".*\\.)");

    @Override
    protected Optional<String> raisedText(SQLException error) {
        return find(RAISED, error);
    }
}
