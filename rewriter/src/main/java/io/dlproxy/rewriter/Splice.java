package io.dlproxy.rewriter;

import io.dlproxy.rewriter.print.Sql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Edits to a statement by position. The text around them stays as it is. */
final class Splice {
    private record Edit(
            int start, int end, String before, @Nullable Sql plan, String text) {}

    private final String sql;
    private final List<Integer> parameters;
    private final List<Edit> edits = new ArrayList<>();

    /** {@code parameters} are the offsets of the statement's {@code ?}. */
    Splice(String sql, List<Integer> parameters) {
        this.sql = sql;
        this.parameters = parameters;
    }

    void replace(int start, int end, String before, Sql plan, String after) {
        edits.add(new Edit(start, end, before, plan, after));
    }

    void remove(int start, int end) {
        edits.add(new Edit(start, end, "", null, ""));
    }

    Rewritten apply(List<Rewritten.Expansion> expansions) {
        edits.sort(Comparator.comparingInt(Edit::start));
        StringBuilder text = new StringBuilder();
        List<Integer> origins = new ArrayList<>();
        int copied = 0;
        for (Edit edit : edits) {
            copy(copied, edit.start, text, origins);
            text.append(edit.before);
            if (edit.plan != null) {
                edit.plan.appendTo(text, origins);
            }
            text.append(edit.text);
            copied = edit.end;
        }
        copy(copied, sql.length(), text, origins);
        return new Rewritten(text.toString(), List.copyOf(origins), parameters.size(), List.copyOf(expansions), null);
    }

    private void copy(int from, int to, StringBuilder text, List<Integer> origins) {
        text.append(sql, from, to);
        int found = Collections.binarySearch(parameters, from);
        for (int i = found < 0 ? -found - 1 : found; i < parameters.size() && parameters.get(i) < to; i++) {
            origins.add(i + 1);
        }
    }
}
