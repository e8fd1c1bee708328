package io.dlproxy.rewriter;

import io.dlproxy.rewriter.lexer.Argument;
import io.dlproxy.rewriter.procedure.Job;
import io.dlproxy.rewriter.scan.Invocation;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A statement as it goes to the database.
 *
 * @param origins for each {@code ?} in {@code sql}, the index that the caller knows it by, from 1
 * @param parameterCount how many parameters the caller's text has
 * @param expansions one for each name that was replaced
 * @param job what to run instead of {@code sql}, if the statement needs steps
 */
public record Rewritten(
        String sql,
        List<Integer> origins,
        int parameterCount,
        List<Expansion> expansions,
        @Nullable Job job) {
    /** A virtual object, and in sentences what its plan makes of the statement. */
    public record Expansion(Invocation invocation, List<String> choices) {}

    public static Rewritten unchanged(String sql) {
        return new Rewritten(sql, List.of(), 0, List.of(), null);
    }

    public Rewritten withSql(String other) {
        return new Rewritten(other, origins, parameterCount, expansions, job);
    }

    /** The caller's indexes of the parameters that are moments of a pattern. */
    public Set<Integer> moments() {
        return expansions.stream()
                .map(Expansion::invocation)
                .flatMap(call -> IntStream.range(0, call.arguments().size())
                        .filter(i -> call.pattern()
                                .signature()
                                .parameters()
                                .get(i)
                                .type()
                                .isMoment())
                        .mapToObj(call.arguments()::get))
                .flatMap(argument -> argument instanceof Argument.Parameter parameter
                        ? Stream.of(parameter.index())
                        : Stream.empty())
                .collect(Collectors.toSet());
    }

    /** Whether some parameter is repeated, has moved or is a moment, so that it cannot be set as it comes. */
    public boolean movesParameters() {
        for (int i = 0; i < origins.size(); i++) {
            if (origins.get(i) != i + 1) {
                return true;
            }
        }
        return origins.size() != parameterCount
                || (parameterCount > 0 && !moments().isEmpty());
    }
}
