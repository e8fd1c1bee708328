package io.dlproxy.rewriter.scan;

import io.dlproxy.rewriter.lexer.Lexicon;
import io.dlproxy.rewriter.lexer.Token;
import io.dlproxy.rewriter.lexer.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The SQL that a statement holds in strings, for the database to run. Nothing in those can be replaced. */
final class DynamicSql {
    /** Strings within strings are followed this far. */
    private static final int MAX_DEPTH = 4;

    private static final Set<String> TAKES_QUERY =
            Lexicon.words("QUERY QUERY_TO_XML QUERY_TO_XML_AND_XMLSCHEMA TS_STAT");
    private static final Set<String> TAKES_TABLE = Lexicon.words("QUERY_TABLE TABLE_TO_XML TABLE_TO_XML_AND_XMLSCHEMA");

    private final Tokens tokens;
    private final List<Token> assigned = new ArrayList<>();
    private final List<String> texts = new ArrayList<>();

    /** Whether it runs a variable, into which any string that is assigned may have gone. */
    private boolean runsVariables;

    private int argumentsEnd;
    private String beforeArgument = "";

    DynamicSql(Tokens tokens) {
        this.tokens = tokens;
    }

    /** Notes a word, which may be one that runs SQL. */
    void word(int index, Tokens.Name name) {
        Token last = tokens.get(name.next() - 1);
        Token next = tokens.get(name.next());
        if (tokens.lexicon.transactSql()) {
            if (name.last().equalsIgnoreCase("sp_executesql")) {
                argumentsEnd = name.next() + (tokens.get(name.next() + 1).is("=") ? 3 : 1);
            } else if ((last.is("EXEC") || last.is("EXECUTE")) && next.is("(")) {
                argumentsEnd = tokens.close(name.next());
            }
        } else if (next.is("(") && (TAKES_QUERY.contains(last.keyword()) || TAKES_TABLE.contains(last.keyword()))) {
            argumentsEnd = tokens.close(name.next());
            beforeArgument = TAKES_TABLE.contains(last.keyword()) ? "FROM " : "";
        } else if (last.is("DO") || last.is("EXECUTE")) {
            argumentsEnd = next.is("LANGUAGE") || next.is("FORMAT") ? index + 4 : index + 2;
            beforeArgument = "";
        }
    }

    /** Notes a token that is no word. */
    void value(int index) {
        Token token = tokens.get(index);
        Token previous = tokens.get(index - 1);
        if (token.kind() != Token.Kind.STRING) {
            runsVariables |= token.kind() == Token.Kind.VARIABLE && index < argumentsEnd;
        } else if (index < argumentsEnd) {
            texts.add(beforeArgument + token.text());
        } else if (tokens.lexicon.transactSql() && (previous.is("=") || previous.is("+"))) {
            assigned.add(token);
        }
    }

    /** The names that these strings read, and that may be old names. */
    List<TableReference> reads(Predicate<String> mayBeOldName, int depth) {
        List<String> all = new ArrayList<>(texts);
        if (runsVariables) {
            assigned.forEach(string -> all.add(string.text()));
        }
        List<TableReference> reads = new ArrayList<>();
        for (String text : depth < MAX_DEPTH ? all : List.<String>of()) {
            Scanner scanner = new Scanner(new Tokens(text, tokens.lexicon), mayBeOldName);
            scanner.mentions().stream().filter(TableReference::isOldName).forEach(reads::add);
            reads.addAll(scanner.dynamicSql().reads(mayBeOldName, depth + 1));
        }
        return reads;
    }
}
