package io.dlproxy.rewriter.scan;

/**
 * A piece of SQL between two offsets.
 *
 * @param text a word as typed, or what a string or quoted name stands for
 * @param keyword a word in upper case, or a symbol; empty for all else
 */
record Token(Kind kind, int start, int end, String text, String keyword) {
    enum Kind {
        WORD,
        QUOTED,
        STRING,
        PARAMETER,
        VARIABLE,
        SYMBOL,
        END
    }

    boolean is(String word) {
        return keyword.equals(word);
    }

    boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED;
    }
}
