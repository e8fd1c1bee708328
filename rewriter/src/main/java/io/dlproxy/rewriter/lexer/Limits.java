package io.dlproxy.rewriter.lexer;

import io.dlproxy.catalog.DlproxyException;
import java.util.Locale;

/** What a statement may hold if it names a virtual object or a procedure. Any other has no limit. */
public final class Limits {
    public static final int CHARACTERS = 4_000_000;
    public static final int OBJECTS = 1000;
    public static final int DEPTH = 1000;

    private Limits() {}

    public static void check(Tokens tokens) {
        require(
                tokens.sql().length() <= CHARACTERS,
                CHARACTERS,
                "characters",
                "Put long lists of values into a table.");
        require(tokens.depth() <= DEPTH, DEPTH, "levels of brackets", "Nest it less deeply.");
    }

    public static void checkObjects(int count) {
        require(count <= OBJECTS, OBJECTS, "of them", "Split it into several.");
    }

    private static void require(boolean within, int limit, String what, String mend) {
        if (!within) {
            throw DlproxyException.ofStatement(String.format(
                    Locale.ROOT, "a statement with virtual objects may have %,d %s at most. %s", limit, what, mend));
        }
    }
}
