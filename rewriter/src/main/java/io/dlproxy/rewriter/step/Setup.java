package io.dlproxy.rewriter.step;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The statements that create or alter dlproxy's own tables before a script can run. Each can be run again.
 *
 * @param database that of the tables, or null for the current one
 */
public record Setup(@Nullable String database, List<String> statements) {
    public static final Setup NONE = new Setup(null, List.of());
}
