package io.dlproxy.rewriter.lexer;

import io.dlproxy.rewriter.lexer.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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

    /** At most that many tokens, from an offset between two. */
    static List<Token> tokenize(String sql, Lexicon lexicon, int from, int most) {
        Tokenizer tokenizer = new Tokenizer(sql, lexicon);
        tokenizer.at = from;
        while (tokenizer.at < sql.length() && tokenizer.tokens.size() < most) {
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
            quoted(Kind.STRING, start, '\'', false);
        } else if (next == '\'' && ((c | 0x20) == 'n' || ((c | 0x20) == 'e' && !transactSql))) {
            at++;
            quoted(Kind.STRING, start, '\'', (c | 0x20) == 'e');
        } else if (c == '"' || (c == '[' && transactSql)) {
            quoted(Kind.QUOTED, start, c == '[' ? ']' : '"', false);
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

        at = close < 0 ? sql.length() : close + tag.length();
        tokens.add(new Token(
                Kind.STRING,
                start,
                at,
                () -> sql.substring(start + tag.length(), close < 0 ? sql.length() : close),
                ""));
    }

    private void quoted(Kind kind, int start, char close, boolean backslashes) {
        int from = at + 1;
        at = unquote(from, close, backslashes, null);
        Supplier<String> content = () -> {
            StringBuilder text = new StringBuilder();
            unquote(from, close, backslashes, text);
            return text.toString();
        };
        tokens.add(new Token(kind, start, at, content, ""));
    }

    /** The offset after the closing quote. What stands before that goes into {@code text}. */
    private int unquote(int from, char close, boolean backslashes, @Nullable StringBuilder text) {
        for (int i = from; i < sql.length(); i++) {
            char c = sql.charAt(i);
            if (c == close && peek(i + 1) != close) {
                return i + 1;
            }
            char meant = c == close || (backslashes && c == '\\') ? peek(++i) : c;
            if (text != null) {
                text.append(meant);
            }
        }
        return sql.length();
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
        tokens.add(new Token(kind, start, at, () -> text, keyword));
    }
}
