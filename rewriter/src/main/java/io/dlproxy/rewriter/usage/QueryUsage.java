package io.dlproxy.rewriter.usage;

import io.dlproxy.rewriter.rule.ColumnFilter;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a statement asks of one virtual object. The statement keeps its own filters, so a plan may give more.
 *
 * @param reads whether the statement may read a column of that name
 * @param filters conditions without which a row cannot reach the result
 * @param unread why the statement could not be analysed, if so
 */
public record QueryUsage(
        Predicate<String> reads,
        List<ColumnFilter> filters,
        @Nullable String unread) {
    public static final QueryUsage ALL = new QueryUsage(name -> true, List.of(), null);

    public static QueryUsage unread(String why) {
        return new QueryUsage(name -> true, List.of(), why);
    }
}
