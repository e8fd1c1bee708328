package io.dlproxy.rewriter.lexer;

import java.util.function.Supplier;

/**
 * A piece of SQL between two offsets.
 *
 * @param content gives the text when it is asked for, as a string may be very long
 * @param keyword a word in upper case, or a symbol; empty for all else
 */
public record Token(Kind kind, int start, int end, Supplier<String> content, String keyword) {
    public enum Kind {
        WORD,
        QUOTED,
        STRING,
        PARAMETER,
        VARIABLE,
        SYMBOL,
        END
    }

    /** A word as typed, or what a string or quoted name stands for. */
    public String text() {
        return content.get();
    }

    public boolean is(String word) {
        return keyword.equals(word);
    }

    /** 1 if it opens a bracket, -1 if it closes one. */
    int nesting() {
        return switch (keyword) {
            case "(", "[", "{" -> 1;
            case ")", "]", "}" -> -1;
            default -> 0;
        };
    }

    public boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED;
    }
}
