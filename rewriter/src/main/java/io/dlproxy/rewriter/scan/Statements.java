package io.dlproxy.rewriter.scan;

import io.dlproxy.rewriter.lexer.Lexicon;
import io.dlproxy.rewriter.lexer.Token;
import io.dlproxy.rewriter.lexer.Tokens;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** What the statements of one text can do to those after them, which are planned before any of them has run. */
public final class Statements {
    /** A statement after which, on every engine, tables and names may have changed. */
    public static final String UNKNOWN_EFFECT = "ROLLBACK;";

    /** T-SQL's functions have no side effects, so only these can change a table or what a name means. */
    private static final Set<String> TRANSACT_SQL_CHANGES =
            Lexicon.words("USE ALTER DROP EXEC EXECUTE REVERT SETUSER ROLLBACK");

    private static final Set<String> STORED = Lexicon.words("VIEW FUNCTION PROC PROCEDURE TRIGGER MACRO");
    private static final Set<String> MODIFIERS = Lexicon.words("OR REPLACE ALTER TEMP TEMPORARY MATERIALIZED");
    private static final Set<String> PATH_SETTINGS = Lexicon.words("SEARCH_PATH SCHEMA ROLE AUTHORIZATION");

    private final Tokens tokens;

    /** From each offset on, whether the text is the body of a view or routine. */
    private final NavigableMap<Integer, Boolean> stored = new TreeMap<>();

    private int firstChange = Integer.MAX_VALUE;

    public Statements(Tokens tokens) {
        this.tokens = tokens;
        boolean transactSql = tokens.lexicon.transactSql();
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (definesAt(i)) {
                stored.put(token.start(), true);
                if (transactSql) {
                    break; // the body is the rest of the text
                }
            } else if (transactSql ? TRANSACT_SQL_CHANGES.contains(token.keyword()) : token.is(";")) {
                firstChange = Math.min(firstChange, token.start());
                if (!stored.isEmpty()) {
                    stored.put(token.start(), false);
                }
            }
        }
    }

    private boolean definesAt(int index) {
        if (!tokens.get(index).is("CREATE") && !tokens.get(index).is("ALTER")) {
            return false;
        }
        int kind = index + 1;
        while (kind < index + 5 && MODIFIERS.contains(tokens.get(kind).keyword())) {
            kind++;
        }
        return STORED.contains(tokens.get(kind).keyword());
    }

    /** Whether a statement before this offset may change a table, or which table a name means. */
    public boolean mayChangeBefore(int offset) {
        return firstChange < offset;
    }

    /** Whether the database keeps what stands at this offset, as part of a view or routine. */
    public boolean isStored(int offset) {
        Map.Entry<Integer, Boolean> start = stored.floorEntry(offset);
        return start != null && start.getValue();
    }

    /** Whether the text has this word, in quotes or not. */
    public boolean has(String word) {
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i).isName() && tokens.get(i).text().equalsIgnoreCase(word)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the text may declare a common table expression of this name. */
    public boolean mayDeclare(String name) {
        for (int i = 1; i < tokens.size(); i++) {
            if (tokens.get(i).isName()
                    && Set.of("WITH", "RECURSIVE", ",")
                            .contains(tokens.get(i - 1).keyword())
                    && tokens.get(i).text().equalsIgnoreCase(name)
                    && tokens.get(tokens.skipParentheses(i + 1)).is("AS")) {
                return has("WITH");
            }
        }
        return false;
    }

    /** The offset after the first statements, as far as they only switch the search path and can be run twice. */
    public int endOfLeadingSwitches() {
        if (tokens.get(0).is("USE") && tokens.get(1).isName()) {
            return tokens.get(tokens.name(1).next() - 1).end();
        }
        int end = 0;
        for (int i = 0; setsPathAt(i); i++) {
            while (i < tokens.size() && !tokens.get(i).is(";")) {
                i++;
            }
            end = tokens.get(i).end();
        }
        return end;
    }

    /** The offset of the first switch of the database or search path from {@code offset} on, or -1. */
    public int nextSwitch(int offset) {
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            boolean starts = i == 0 || tokens.get(i - 1).is(";");
            boolean uses = token.is("USE")
                    && (starts || tokens.lexicon.transactSql())
                    && !tokens.get(i + 1).is("HINT")
                    && !tokens.get(i + 1).is("PLAN");
            if (token.start() >= offset && (uses || (starts && setsPathAt(i)) || setsPathByFunction(i))) {
                return token.start();
            }
        }
        return -1;
    }

    private boolean setsPathAt(int index) {
        int name = tokens.get(index + 1).is("SESSION") || tokens.get(index + 1).is("LOCAL") ? index + 2 : index + 1;
        return (tokens.get(index).is("SET") || tokens.get(index).is("RESET"))
                && PATH_SETTINGS.contains(tokens.get(name).keyword());
    }

    private boolean setsPathByFunction(int index) {
        return tokens.get(index).is("SET_CONFIG")
                && tokens.get(index + 2).text().equalsIgnoreCase("search_path");
    }
}
