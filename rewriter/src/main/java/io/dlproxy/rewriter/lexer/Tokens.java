package io.dlproxy.rewriter.lexer;

import io.dlproxy.rewriter.lexer.Token.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A statement's tokens, which can be looked at past either end. */
public final class Tokens {
    /** Parentheses of fewer tokens are matched when asked for, so that a long list of rows leaves nothing to keep. */
    private static final int NEAR = 256;

    private final String sql;
    private final TokenPages list;
    private final Token end;
    private final Map<Integer, Integer> farPartners = new HashMap<>();
    private @Nullable List<Integer> parameters;
    private int depth;
    public final Lexicon lexicon;

    public Tokens(String sql, Lexicon lexicon) {
        this.sql = sql;
        this.lexicon = lexicon;
        this.list = new TokenPages(sql, lexicon);
        this.end = new Token(Kind.END, sql.length(), sql.length(), () -> "", "");
        Deque<Integer> open = new ArrayDeque<>();
        int brackets = 0;
        for (int i = 0; i < list.size(); i++) {
            Token token = list.get(i);
            brackets = Math.max(0, brackets + token.nesting());
            depth = Math.max(depth, brackets);
            if (token.is("(") && open.size() <= Limits.DEPTH) {
                open.push(i);
            } else if (token.is(")") && !open.isEmpty()) {
                int partner = open.pop();
                if (i - partner >= NEAR) {
                    farPartners.put(partner, i);
                }
            }
        }
    }

    /** The offset of each {@code ?}. */
    public List<Integer> parameters() {
        if (parameters == null) {
            parameters = IntStream.range(0, size())
                    .mapToObj(this::get)
                    .filter(token -> token.kind() == Kind.PARAMETER)
                    .map(Token::start)
                    .toList();
        }
        return parameters;
    }

    /** Whether its last string is never closed, and so would swallow whatever followed. */
    public boolean endsInString() {
        Token last = get(size() - 1);
        return last.kind() == Kind.STRING
                && Tokenizer.tokenize(sql + "\n;", lexicon, last.start(), 2).size() == 1;
    }

    /** How deep its brackets go, of any shape. */
    public int depth() {
        return depth;
    }

    public String sql() {
        return sql;
    }

    /** A token as it was typed. */
    public String typed(int index) {
        return sql.substring(get(index).start(), get(index).end());
    }

    public int size() {
        return list.size();
    }

    public Token get(int index) {
        return index >= 0 && index < list.size() ? list.get(index) : end;
    }

    /** The index of the parenthesis that closes the one at {@code open}; past the end if none does. */
    public int close(int open) {
        int inside = 0;
        for (int i = open; i < open + NEAR; i++) {
            inside += get(i).is("(") ? 1 : get(i).is(")") ? -1 : 0;
            if (inside == 0) {
                return i;
            }
        }
        return farPartners.getOrDefault(open, size());
    }

    /** The index after the parentheses that open at {@code index}, or that index if none do. */
    public int skipParentheses(int index) {
        return get(index).is("(") ? close(index) + 1 : index;
    }

    /** A name and the index after it. A part that is left out, as in {@code db..t}, is empty. */
    public record Name(List<String> parts, int next) {
        public String last() {
            return parts.get(parts.size() - 1);
        }
    }

    /** The dotted name that starts at {@code index}. */
    public Name name(int index) {
        List<String> parts = new ArrayList<>(List.of(get(index).text()));
        int next = index + 1;
        while (get(next).is(".") && (get(next + 1).isName() || get(next + 1).is("."))) {
            boolean omitted = get(next + 1).is(".");
            parts.add(omitted ? "" : get(next + 1).text());
            next += omitted ? 1 : 2;
        }
        return new Name(parts, next);
    }

    /** The index of the alias that a table ending before {@code index} has, or -1. */
    public int alias(int index) {
        Token token = get(index);
        if (token.is("AS")) {
            return index + 1;
        }
        boolean label = lexicon.transactSql() && get(index + 1).is(":");
        return token.isName() && !lexicon.reserved().contains(token.keyword()) && !label ? index : -1;
    }

    /** The argument that the tokens from {@code from} up to {@code to} make, if they are a literal or a parameter. */
    public Optional<Argument> argument(int from, int to) {
        Token first = get(from);
        if (first.is("{") && get(to - 1).is("}") && !get(from + 1).is("{")) {
            return argument(from + 1, to - 1);
        }
        if (to - from == 2
                && Set.of("DATE", "TIMESTAMP", "D", "TS").contains(first.keyword())
                && get(from + 1).kind() == Kind.STRING) {
            return argument(from + 1, to);
        }
        if (to - from != 1) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                switch (first.kind()) {
                    case STRING -> new Argument.Literal(first.text());
                    case PARAMETER -> new Argument.Parameter(Collections.binarySearch(parameters(), first.start()) + 1);
                    case VARIABLE -> new Argument.Variable(first.text());
                    default -> null;
                });
    }

    /** The bounds of the comma-separated items from one index up to another; at least one, which may be empty. */
    public List<int[]> items(int from, int to) {
        List<int[]> items = new ArrayList<>();
        int start = from;
        for (int i = from; i < to; i = get(i).is("(") ? close(i) + 1 : i + 1) {
            if (get(i).is(",")) {
                items.add(new int[] {start, i});
                start = i + 1;
            }
        }
        items.add(new int[] {start, to});
        return items;
    }
}
