package io.dlproxy.rewriter.usage;

import io.dlproxy.rewriter.lexer.Lexicon;
import io.dlproxy.rewriter.lexer.Operand;
import io.dlproxy.rewriter.lexer.Token;
import io.dlproxy.rewriter.lexer.Tokens;
import io.dlproxy.rewriter.scan.TableReference;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A statement in words that any parser can read. Each quoted name, value and virtual object stands as a number, under
 * which it can be looked up, so that no parser's idea of quotes or comments can matter.
 */
public final class Skeleton {
    private static final String NAME = "dlproxy_name_";
    private static final String TABLE = "dlproxy_table_";

    private static final Set<String> AFTER_STAR = Lexicon.words("EXCLUDE REPLACE RENAME LIKE ILIKE GLOB SIMILAR NOT");

    private final Tokens tokens;
    private final Map<String, TableReference> mentions = new HashMap<>();
    private final Map<String, Operand> operands = new HashMap<>();
    private final Map<String, String> quoted = new HashMap<>();
    private final Set<String> keywords = new HashSet<>();
    /** Every name, and how often it stands with no dot after it. */
    private final Map<String, Integer> names = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private final StringBuilder text = new StringBuilder();
    private int stars;

    public Skeleton(Tokens tokens, Collection<TableReference> virtual) {
        this.tokens = tokens;
        Map<Integer, TableReference> starts = new HashMap<>();
        virtual.forEach(mention -> starts.put(mention.start(), mention));

        for (int index = 0; index < tokens.size(); ) {
            Token token = tokens.get(index);

            text.append(index > 0 && tokens.get(index - 1).end() == token.start() ? "" : " ");
            index = append(index, starts.get(token.start()));
        }
    }

    private int append(int index, @Nullable TableReference mention) {
        Token token = tokens.get(index);
        if (mention != null) {
            mentions.put(TABLE + index, mention);
            text.append(' ').append(TABLE).append(index).append(' ');
            return mention.next();
        }
        int end = operandEnd(index);
        if (end > index) {
            operands.put(String.valueOf(index), operand(index, end));
            text.append(" '").append(index).append("' ");
            return end;
        }
        if (token.is("OPTION") && tokens.lexicon.transactSql()) {
            return tokens.skipParentheses(index + 1);
        }
        keywords.add(token.keyword());
        if (token.isName()) {
            names.merge(token.text(), tokens.get(index + 1).is(".") ? 0 : 1, Integer::sum);
        }
        boolean counted = tokens.get(index - 1).is("(")
                && (tokens.get(index - 2).is("COUNT") || tokens.get(index - 2).is("COUNT_BIG"));
        stars += token.is("*") && !counted && !isProduct(index) ? 1 : 0;
        if (token.kind() == Token.Kind.QUOTED) {
            quoted.put(NAME + index, token.text());
        }
        text.append(token.kind() == Token.Kind.QUOTED ? " " + NAME + index + " " : token.text());
        return index + 1;
    }

    /** Whether an operand follows the {@code *}; in doubt, it stands for all columns. */
    private boolean isProduct(int index) {
        Token next = tokens.get(index + 1);
        Token previous = tokens.get(index - 1);
        return !previous.is(".")
                && !previous.is("SELECT")
                && !previous.is(",")
                && !previous.is("(")
                && (next.is("(")
                        || next.kind() == Token.Kind.QUOTED
                        || next.kind() == Token.Kind.PARAMETER
                        || (next.kind() == Token.Kind.WORD
                                && !tokens.lexicon.reserved().contains(next.keyword())
                                && !AFTER_STAR.contains(next.keyword())));
    }

    /** The index after a string, parameter or variable with any cast that it has; else {@code index}. */
    private int operandEnd(int index) {
        Token token = tokens.get(index);
        if (token.is("CAST")
                && tokens.get(index + 1).is("(")
                && isValue(index + 2)
                && tokens.get(index + 3).is("AS")) {
            int close = tokens.close(index + 1);
            return close < tokens.size() && IntStream.range(index + 4, close).noneMatch(this::isValue)
                    ? close + 1
                    : index;
        }
        int end = isValue(index) ? index + 1 : token.is("{") ? index + 4 : index + 2;
        if (end > index + 1 && tokens.argument(index, end).isEmpty()) {
            return index;
        }
        return tokens.get(end).is(":")
                        && tokens.get(end + 1).is(":")
                        && tokens.get(end + 2).kind() == Token.Kind.WORD
                ? end + 3
                : end;
    }

    private boolean isValue(int index) {
        Token.Kind kind = tokens.get(index).kind();
        return kind == Token.Kind.STRING || kind == Token.Kind.PARAMETER || kind == Token.Kind.VARIABLE;
    }

    private Operand operand(int from, int to) {
        int start = tokens.get(from).start();
        int end = tokens.get(to - 1).end();
        for (int i = from; i < to; i++) {
            Token mark = tokens.get(i);
            if (mark.kind() == Token.Kind.PARAMETER) {
                return new Operand(
                        Operand.Form.TYPED,
                        tokens.sql().substring(start, mark.start()),
                        Collections.binarySearch(tokens.parameters(), mark.start()) + 1,
                        tokens.sql().substring(mark.end(), end),
                        null);
            }
        }
        boolean plain = to == from + 1 && tokens.get(from).kind() == Token.Kind.STRING;
        return new Operand(
                plain ? Operand.Form.STRING : Operand.Form.TYPED,
                tokens.sql().substring(start, end),
                0,
                "",
                plain ? tokens.get(from).text() : null);
    }

    public String text() {
        return text.toString();
    }

    /** How many {@code *} may stand for columns; that of {@code COUNT(*)} does not. */
    public int stars() {
        return stars;
    }

    public boolean hasAny(Set<String> words) {
        return !Collections.disjoint(keywords, words);
    }

    /** Whether the name stands anywhere, be it before a method or a field. */
    public boolean names(String name) {
        return names.containsKey(name);
    }

    /** How often the name stands by itself or at the end of a dotted one, in any letter case. */
    public int uses(String name) {
        return names.getOrDefault(name, 0);
    }

    public Optional<TableReference> mention(String table) {
        return Optional.ofNullable(mentions.get(table));
    }

    public Optional<Operand> operand(String string) {
        return Optional.ofNullable(operands.get(string));
    }

    /** What a name stands for, once the engine has folded it unless it was quoted. */
    public String name(String word, UnaryOperator<String> fold) {
        String name = quoted.get(word);
        return name == null ? fold.apply(word) : name;
    }
}
