package io.dlproxy.rewriter.scan;

import io.dlproxy.catalog.Names;
import io.dlproxy.rewriter.lexer.Token;
import io.dlproxy.rewriter.lexer.Tokens;
import java.util.HashMap;
import java.util.Map;

/** The names that {@code WITH} gives, which hide tables of the same name to the end of their statement. */
final class CommonTables {
    /** For each name, the index of the token from which it holds. */
    private final Map<String, Integer> starts = new HashMap<>();

    /** Tells {@code name AS (…)} from a column with an alias. */
    static boolean isDeclared(Tokens tokens, int index) {
        int as = tokens.skipParentheses(index + 1);
        Token next = tokens.get(as + 1);
        return tokens.get(as).is("AS") && (next.is("(") || next.is("NOT") || next.is("MATERIALIZED"));
    }

    /** Notes the name at {@code index}. Unless it may be recursive, its own query still reads the table. */
    void declare(Tokens tokens, int index, boolean recursive) {
        int body = tokens.skipParentheses(index + 1) + 1;
        while (tokens.get(body).is("NOT") || tokens.get(body).is("MATERIALIZED")) {
            body++;
        }
        starts.put(Names.fold(tokens.get(index).text()), recursive ? index : tokens.skipParentheses(body));
    }

    boolean hides(String name, int index) {
        return starts.getOrDefault(Names.fold(name), Integer.MAX_VALUE) <= index;
    }

    void clear() {
        starts.clear();
    }
}
