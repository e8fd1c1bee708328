package io.dlproxy.rewriter.load;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A procedure, planned for one object.
 *
 * @param cleanUp drops its temporary tables, and gives the caller's settings back
 * @param query gives its result, or is null if that is the row of counts
 */
public record Script(
        String object,
        List<Step> steps,
        List<String> cleanUp,
        @Nullable String query) {
    @Override
    public String toString() {
        return Stream.of(steps.stream().map(Step::sql), cleanUp.stream(), Stream.ofNullable(query))
                .flatMap(sql -> sql)
                .map(sql -> sql.endsWith(";") ? sql : sql + ";")
                .collect(joining("\n\n"));
    }
}
