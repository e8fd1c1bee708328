package io.dlproxy.rewriter;

import io.dlproxy.rewriter.scan.Call;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A statement as it goes to the database.
 *
 * @param origins for each {@code ?} in {@code sql}, the index that the caller knows it by, from 1
 * @param parameterCount how many parameters the caller's text has
 * @param call the procedure to run instead, if the statement calls one
 */
public record Rewritten(
        String sql,
        List<Integer> origins,
        int parameterCount,
        @Nullable Call call) {
    public Rewritten(String sql, List<Integer> origins, int parameterCount) {
        this(sql, origins, parameterCount, null);
    }

    public static Rewritten unchanged(String sql) {
        return new Rewritten(sql, List.of(), 0);
    }

    /** Whether some parameter is repeated or has moved. */
    public boolean movesParameters() {
        return !origins.equals(IntStream.rangeClosed(1, parameterCount).boxed().toList());
    }
}
