package io.dlproxy.rewriter.scan;

import io.dlproxy.rewriter.lexer.Tokens;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Spells out the ways of reading a table in which no derived table can take its place, such as {@code TABLE t}. */
public final class Shorthand {
    private record Edit(int start, int end, String text) {}

    private final Tokens tokens;
    private final List<Edit> edits = new ArrayList<>();

    private Shorthand(Tokens tokens) {
        this.tokens = tokens;
    }

    /** The statement with one shorthand fewer around each of these mentions; absent if none has any. */
    public static Optional<String> spelledOut(Tokens tokens, Collection<TableReference> mentions) {
        Shorthand shorthand = new Shorthand(tokens);
        for (TableReference mention : mentions) {
            if (tokens.lexicon.transactSql()) {
                shorthand.dropLeadingDots(mention.first());
            } else {
                shorthand.spellOut(mention.first(), mention.next());
            }
        }
        return shorthand.edits.isEmpty() ? Optional.empty() : Optional.of(shorthand.edited());
    }

    /** T-SQL lets the parts before a name be empty, as in {@code ..t}. */
    private void dropLeadingDots(int first) {
        for (int dot = first - 1; tokens.get(dot).is("."); dot--) {
            replace(dot, dot + 1, "");
        }
    }

    /** {@code ONLY t} and {@code t *} choose among PostgreSQL's child tables, of which a virtual object has none. */
    private void spellOut(int first, int next) {
        String name = typed(first, next);
        if (tokens.get(next).is("*") && !tokens.get(next + 1).is("*")) {
            replace(next, next + 1, "");
            return;
        }
        switch (tokens.get(first - 1).keyword()) {
            case "ONLY" -> replace(first - 1, first, "");
            case "(" -> {
                if (tokens.get(first - 2).is("ONLY") && tokens.get(next).is(")")) {
                    replace(first - 2, next + 1, name);
                }
            }
            case "TABLE" -> replace(first - 1, first, "SELECT * FROM");
            case "DESCRIBE", "SUMMARIZE" -> replace(first, next, "SELECT * FROM " + name);
            case ":" -> replace(first - 2, next, name + " AS " + tokens.typed(first - 2));
            case "COPY", "BINARY" -> {
                int end = Math.min(tokens.skipParentheses(next), tokens.size());
                String columns = end > next + 2 ? typed(next + 1, end - 1) : "*";
                replace(first, end, "(SELECT " + columns + " FROM " + name + ")");
            }
            default -> {}
        }
    }

    private String typed(int from, int to) {
        return tokens.sql()
                .substring(tokens.get(from).start(), tokens.get(to - 1).end());
    }

    private void replace(int from, int to, String text) {
        edits.add(new Edit(tokens.get(from).start(), tokens.get(to - 1).end(), " " + text + " "));
    }

    private String edited() {
        edits.sort(Comparator.comparingInt(Edit::start));
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (Edit edit : edits) {
            if (edit.start >= copied) { // one inside another waits for the next pass
                text.append(tokens.sql(), copied, edit.start).append(edit.text);
                copied = edit.end;
            }
        }
        return text.append(tokens.sql(), copied, tokens.sql().length()).toString();
    }
}
