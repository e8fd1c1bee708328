package io.dlproxy.rewriter.procedure;

import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.step.Script;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A statement that no single text can answer: it runs as a {@link Script}, which is planned anew for each run. */
public interface Job {
    /** The procedure or virtual object, for the log. */
    String name();

    /** {@code parameters} has the text of each {@code ?}, by its index. */
    Script plan(Dialect dialect, Binder binder, Map<Integer, @Nullable String> parameters) throws SQLException;

    /** The script that logs that it has failed, after so long. */
    default Optional<Script> planFailure(
            Dialect dialect,
            Binder binder,
            Map<Integer, @Nullable String> parameters,
            SQLException error,
            Duration elapsed)
            throws SQLException {
        return Optional.empty();
    }
}
