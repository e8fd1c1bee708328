package io.dlproxy.runtime.load;

import org.jspecify.annotations.Nullable;

/**
 * What a script did.
 *
 * @param query gives its result, or is null if that is the row of counts
 */
public record Outcome(
        String object,
        long newRows,
        long changedRows,
        long deletedRows,
        @Nullable String query) {
    public long totalRows() {
        return newRows + changedRows + deletedRows;
    }
}
