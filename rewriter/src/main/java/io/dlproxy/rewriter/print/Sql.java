package io.dlproxy.rewriter.print;

import java.util.List;
import java.util.stream.Stream;

/**
 * SQL text that is put together out of order. Line breaks and parameters are kept apart from the text, so that
 * indenting never touches a literal, and each {@code ?} knows which of the caller's it repeats.
 */
public final class Sql {
    private enum Layout {
        LINE,
        INDENT,
        OUTDENT
    }

    private record Parameter(int index) {}

    static final Sql LINE = new Sql(List.of(Layout.LINE));

    /** Deeper levels stand no further in, or a join of many tables would be mostly blanks. */
    private static final int MAX_INDENT = 16;

    private final List<?> parts;

    private final int width;

    private Sql(List<?> parts) {
        this.parts = parts;
        int sum = 0;
        for (Object part : parts) {
            sum += part instanceof Sql sql
                    ? sql.width
                    : part instanceof String text ? text.length() : part == Layout.LINE ? 1000 : 0;
        }
        this.width = Math.min(sum, 1000);
    }

    /** Strings and other {@code Sql}, one after the other. */
    static Sql of(Object... parts) {
        return new Sql(List.of(parts));
    }

    static Sql parameter(int index) {
        return of(new Parameter(index));
    }

    /** The parts, with their line breaks one level deeper. */
    static Sql indented(Object... parts) {
        return of(Layout.INDENT, of(parts), Layout.OUTDENT);
    }

    static Sql block(Sql query) {
        return of("(", indented(LINE, query), LINE, ")");
    }

    static Sql joined(List<Sql> items, Object... separator) {
        Sql between = of(separator);
        return new Sql(
                items.stream().flatMap(item -> Stream.of(between, item)).skip(1).toList());
    }

    /** The number of characters on one line, or a large number if it takes several. */
    int width() {
        return width;
    }

    /** Appends the text, and for each {@code ?} in it the caller's index. */
    public void appendTo(StringBuilder text, List<Integer> parameters) {
        append(text, parameters, 0);
    }

    private void append(StringBuilder text, List<Integer> parameters, int outerDepth) {
        int depth = outerDepth;
        for (Object part : parts) {
            if (part instanceof Sql sql) {
                sql.append(text, parameters, depth);
            } else if (part instanceof Parameter parameter) {
                text.append('?');
                parameters.add(parameter.index);
            } else if (part == Layout.LINE) {
                text.append('\n').append("  ".repeat(Math.min(depth, MAX_INDENT)));
            } else if (part instanceof Layout) {
                depth += part == Layout.INDENT ? 1 : -1;
            } else {
                text.append(part);
            }
        }
    }
}
