package io.dlproxy.rewriter.scan;

import io.dlproxy.rewriter.scan.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;

/** Splits SQL into tokens and drops the comments. It accepts any text: what is not closed runs to the end. */
final class Tokenizer {
    private final String sql;
    private final boolean transactSql;
    private final List<Token> tokens = new ArrayList<>();
    private int at;

    private Tokenizer(String sql, Lexicon lexicon) {
        this.sql = sql;
        this.transactSql = lexicon.transactSql();
    }

    static List<Token> tokenize(String sql, Lexicon lexicon) {
        Tokenizer tokenizer = new Tokenizer(sql, lexicon);
        while (tokenizer.at < sql.length()) {
            tokenizer.step();
        }
        return tokenizer.tokens;
    }

    private void step() {
        int start = at;
        char c = sql.charAt(at);
        char next = peek(at + 1);
        if (isBlank(c)) {
            at++;
        } else if (c == '-' && next == '-') {
            skipWhile(letter -> letter != '\n' && letter != '\r');
        } else if (c == '/' && next == '*') {
            skipComment();
        } else if (c == '\'') {
            add(Kind.STRING, start, quoted('\'', false));
        } else if (next == '\'' && ((c | 0x20) == 'n' || ((c | 0x20) == 'e' && !transactSql))) {
            at++;
            add(Kind.STRING, start, quoted('\'', (c | 0x20) == 'e'));
        } else if (c == '"' || (c == '[' && transactSql)) {
            add(Kind.QUOTED, start, quoted(c == '[' ? ']' : '"', false));
        } else if (c == '?' && !transactSql && next == '?') {
            at += 2; // the driver's escape for an operator
            add(Kind.SYMBOL, start, "??");
        } else if (c == '?') {
            at++;
            if (!transactSql) {
                skipWhile(Character::isDigit);
            }
            add(at == start + 1 ? Kind.PARAMETER : Kind.VARIABLE, start, sql.substring(start, at));
        } else if (c == '$' && !transactSql) {
            dollar();
        } else if (isWordPart(c)) {
            skipWhile(Character.isDigit(c) ? Character::isDigit : this::isWordPart);
            add(c == '@' ? Kind.VARIABLE : Kind.WORD, start, sql.substring(start, at));
        } else {
            at++;
            add(Kind.SYMBOL, start, String.valueOf(c));
        }
    }

    private void dollar() {
        int start = at++;
        skipWhile(letter -> letter != '$' && isWordPart(letter));
        if (peek(at) != '$' || Character.isDigit(peek(start + 1))) {
            add(Kind.VARIABLE, start, sql.substring(start, at));
            return;
        }
        String tag = sql.substring(start, ++at);
        int close = sql.indexOf(tag, at);
        String text = sql.substring(at, close < 0 ? sql.length() : close);
        at = close < 0 ? sql.length() : close + tag.length();
        add(Kind.STRING, start, text);
    }

    private String quoted(char close, boolean backslashes) {
        StringBuilder text = new StringBuilder();
        for (at++; at < sql.length(); at++) {
            char c = sql.charAt(at);
            if (c == close && peek(at + 1) != close) {
                at++;
                break;
            }
            text.append(c == close || (backslashes && c == '\\') ? peek(++at) : c);
        }
        at = Math.min(at, sql.length());
        return text.toString();
    }

    private void skipComment() {
        int depth = 0;
        do {
            int change = sql.startsWith("/*", at) ? 1 : sql.startsWith("*/", at) ? -1 : 0;
            depth += change;
            at += change == 0 ? 1 : 2;
        } while (depth > 0 && at < sql.length());
    }

    private void skipWhile(IntPredicate test) {
        while (at < sql.length() && test.test(sql.charAt(at))) {
            at++;
        }
    }

    private boolean isWordPart(int c) {
        return Character.isLetterOrDigit(c)
                || c == '_'
                || c == '$'
                || (c > 127 && !isBlank(c))
                || (transactSql && (c == '@' || c == '#'));
    }

    private static boolean isBlank(int c) {
        return c <= ' ' || c == '\uFEFF' || Character.isSpaceChar(c);
    }

    private char peek(int index) {
        return index < sql.length() ? sql.charAt(index) : '\0';
    }

    private void add(Kind kind, int start, String text) {
        String keyword = kind == Kind.WORD ? text.toUpperCase(Locale.ROOT) : kind == Kind.SYMBOL ? text : "";
        tokens.add(new Token(kind, start, at, text, keyword));
    }
}
