package io.dlproxy.rewriter.scan;

import io.dlproxy.catalog.TableName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks a statement's tokens and notes the virtual and old names that stand where a table is read or written. */
public final class Scanner {
    private static final Set<String> ENDS_FROM =
            Lexicon.words("WHERE GROUP HAVING ORDER UNION EXCEPT INTERSECT SELECT SET RETURNING VALUES");
    private static final Set<String> ENDS_FROM_IF_RESERVED = Lexicon.words("WINDOW QUALIFY LIMIT OFFSET OPTION");
    private static final Set<String> FROM_FUNCTIONS = Lexicon.words("EXTRACT SUBSTRING TRIM OVERLAY");
    private static final Set<String> WRITES = Lexicon.words("INSERT UPDATE DELETE MERGE TRUNCATE");

    /** DuckDB's statements that take a table straight after their first word. */
    private static final Set<String> TAKES_TABLE = Lexicon.words("DESCRIBE SUMMARIZE PIVOT UNPIVOT");

    /** What has a body of several statements, up to the end of the text. */
    private static final Set<String> ROUTINES = Lexicon.words("PROC PROCEDURE FUNCTION TRIGGER");

    private static final Set<String> BEFORE_OPERAND = Lexicon.words("UNION EXCEPT INTERSECT ALL DISTINCT NAME");

    /** One pair of brackets, or the whole text. */
    private static final class Level {
        boolean inFrom;
        boolean fromIsArgument;

        /** The name by which the rest of the statement knows what is inside, as a CTE or a derived table. */
        @Nullable
        String name;

        /** Whether it is a CTE or stands as a table, so that a write could reach what is inside. */
        boolean isTable;

        final Aliases aliases;

        @Nullable
        String cte;

        @Nullable
        String verb;

        boolean afterWith;
        boolean recursive;
        final CommonTables commonTables = new CommonTables();

        Level(@Nullable Aliases outer) {
            aliases = new Aliases(outer);
        }
    }

    private final Tokens tokens;
    private final Deque<Level> levels = new ArrayDeque<>();
    private final List<Mention> mentions = new ArrayList<>();
    private final List<Qualifier> qualifiers = new ArrayList<>();
    private Level level = new Level(null);
    private boolean tableExpected;

    /** The open brackets past the limit. They get no level, as only plain SQL may have them. */
    private int tooDeep;

    private final Predicate<String> mayBeOldName;
    /** Up to this index, the text defines something or grants rights, so that old names stay. */
    private int definitionEnd;

    /** What precedes the table in a column's name such as {@code dbo.customer.id}, which a derived table cannot have. */
    public record Qualifier(int start, int end, TableName table) {}

    public Scanner(Tokens tokens, Predicate<String> mayBeOldName) {
        this.tokens = tokens;
        this.mayBeOldName = mayBeOldName;
        int index = 0;
        while (index < tokens.size()) {
            index = step(index);
        }
        endStatement();
    }

    public List<Mention> mentions() {
        return mentions;
    }

    public List<Qualifier> qualifiers() {
        return qualifiers;
    }

    /** Reads what starts at {@code index}, and returns the index after it. */
    private int step(int index) {
        Token token = tokens.get(index);
        boolean table = tableExpected;
        tableExpected = false;
        switch (token.keyword()) {
            case "(", "[", "{" -> open(index, table);
            case ")", "]", "}" -> close();
            case ";" -> endStatement();
            case "," -> tableExpected = level.inFrom;
            case "FROM" -> {
                boolean comparison = tokens.get(index - 1).is("DISTINCT")
                        && (tokens.get(index - 2).is("IS")
                                || tokens.get(index - 2).is("NOT"));
                boolean cursor = IntStream.rangeClosed(1, 3)
                        .anyMatch(back -> tokens.get(index - back).is("FETCH"));
                if (!comparison && !cursor && !level.fromIsArgument) {
                    expectTable();
                }
            }
            case "JOIN", "APPLY" -> tableExpected = level.inFrom;
            case "LATERAL", "OJ", "ONLY" -> tableExpected = table;
            default -> {
                if (token.isName()) {
                    return table && !startsClause(token) ? table(index) : word(index);
                }
            }
        }
        return index + 1;
    }

    private boolean startsClause(Token token) {
        return token.is("SELECT") || token.is("WITH") || token.is("VALUES");
    }

    private void expectTable() {
        level.inFrom = true;
        tableExpected = true;
    }

    private void open(int index, boolean table) {
        if (levels.size() == Limits.DEPTH) {
            tooDeep++;
            tableExpected = table;
            return;
        }
        Level inner = new Level(level.aliases);
        inner.inFrom = table;
        inner.fromIsArgument = FROM_FUNCTIONS.contains(tokens.get(index - 1).keyword());
        if (table && tokens.get(index).is("(")) {
            inner.name = aliasAt(tokens.close(index) + 1);
        } else if (level.afterWith && tokens.get(index - 1).is("AS")) {
            inner.name = level.cte;
        }
        inner.isTable = table || inner.name != null;
        tableExpected = table;
        levels.push(level);
        level = inner;
    }

    private void close() {
        if (tooDeep > 0) {
            tooDeep--;
            return;
        }
        if (levels.isEmpty()) {
            return;
        }
        Level inner = level;
        inner.aliases.markWritten();
        level = levels.pop();
        if (inner.isTable) {
            level.aliases.declare(inner.name, inner.aliases, inner.verb == null);
        }
    }

    private int table(int index) {
        Tokens.Name name = tokens.name(index);
        Optional<Mention> mention = Mention.at(tokens, index)
                .or(() -> isOldName(name, index) ? Mention.oldName(tokens, index) : Optional.empty());
        mention.ifPresent(mentions::add);
        int next = mention.map(Mention::next).orElse(name.next());
        Reach behind = mention.isEmpty() && name.parts().size() == 1
                ? level.aliases.find(name.last())
                : new Reach(mention.orElse(null));
        level.aliases.declare(Objects.requireNonNullElse(aliasAt(next), name.last()), behind);
        // In T-SQL, UPDATE t … FROM t AS x writes to x.
        mention.filter(Mention::isOldName).ifPresent(old -> level.aliases.declareAlso(name.last(), behind));
        return next;
    }

    private boolean isOldName(Tokens.Name name, int index) {
        return index >= definitionEnd
                && mayBeOldName.test(name.last())
                && (name.parts().size() > 1
                        || Stream.concat(Stream.of(level), levels.stream())
                                .noneMatch(outer -> outer.commonTables.hides(name.last(), index)));
    }

    /** In T-SQL, a statement that is no routine ends where the next begins; elsewhere, at a semicolon. */
    private void noteDefinition(int index) {
        boolean transactSql = tokens.lexicon.transactSql();
        boolean routine = transactSql
                && (ROUTINES.contains(tokens.get(index + 1).keyword())
                        || tokens.get(index + 1).is("VIEW"));
        int end = index + 1;
        while (!routine
                && end < tokens.size()
                && !tokens.get(end).is(";")
                && !(transactSql
                        && !tokens.get(index).is("REVOKE")
                        && Lexicon.STATEMENTS.contains(tokens.get(end).keyword()))) {
            routine = tokens.get(end).is("ATOMIC");
            end = tokens.get(end).is("(") ? tokens.close(end) + 1 : end + 1;
        }
        definitionEnd = routine ? tokens.size() : end;
    }

    private int word(int index) {
        String word = tokens.get(index).keyword();
        Tokens.Name name = tokens.name(index);
        boolean transactSql = tokens.lexicon.transactSql();
        if (name.parts().size() > 1) {
            noteQualifier(index, name);
            return name.next();
        }
        if (ENDS_FROM.contains(word)
                || (ENDS_FROM_IF_RESERVED.contains(word)
                        && tokens.lexicon.reserved().contains(word))) {
            level.inFrom = false;
        }
        if (index >= definitionEnd
                && (word.equals("CREATE") || word.equals("ALTER") || word.equals("REVOKE"))
                && !tokens.get(index - 1).is("AS")) {
            noteDefinition(index);
        }
        if (word.equals("USING") && !tokens.get(index + 1).is("SAMPLE") && isUsingTable(index)) {
            expectTable();
        } else if (!transactSql && TAKES_TABLE.contains(word) && !level.inFrom) {
            tableExpected = true;
        } else if (word.equals("WITH") && !tokens.get(index + 1).is("(")) {
            if (transactSql && level.verb != null) {
                endStatement();
            }
            level.afterWith = true;
            level.recursive = transactSql || tokens.get(index + 1).is("RECURSIVE");
        } else if (word.equals("INTO") || (WRITES.contains(word) && startsWrite(index))) {
            return write(index);
        } else if (word.equals("SELECT")
                || (transactSql
                        && Lexicon.STATEMENTS.contains(word)
                        && !word.equals("ELSE")
                        && !word.equals("MERGE"))) {
            begin(word, index);
        } else if (level.afterWith
                && tokens.get(tokens.skipParentheses(index + 1)).is("AS")) {
            level.cte = tokens.get(index).text();
            level.commonTables.declare(tokens, index, level.recursive);
        }
        return index + 1;
    }

    /** Tells {@code USING} in DELETE and MERGE from that of a join. */
    private boolean isUsingTable(int index) {
        boolean writes = "MERGE".equals(level.verb) || "DELETE".equals(level.verb);
        return writes && (!level.inFrom || !tokens.get(index + 1).is("("));
    }

    /** Tells a statement's verb from the same word in {@code FOR UPDATE}, {@code ON DELETE}, a MERGE or a join hint. */
    private boolean startsWrite(int index) {
        return !Set.of("FOR", "ON", "THEN", "DO", "KEY", "OF", ",")
                        .contains(tokens.get(index - 1).keyword())
                && !tokens.get(index + 1).is("JOIN");
    }

    private int write(int index) {
        String verb = tokens.get(index).keyword();
        if (!verb.equals("INTO")) {
            begin(verb, index);
        }
        int at = index + 1;
        if (tokens.get(at).is("TOP")) {
            at = tokens.skipParentheses(at + 1);
        }
        while (Set.of("PERCENT", "OR", "REPLACE", "IGNORE", "INTO", "FROM", "TABLE", "ONLY")
                .contains(tokens.get(at).keyword())) {
            at++;
        }
        if (!tokens.get(at).isName()) {
            return at;
        }
        Tokens.Name name = tokens.name(at);
        Mention.at(tokens, at).ifPresent(mention -> {
            mention.markWritten();
            mentions.add(mention);
        });
        // Only T-SQL writes through an alias or a CTE; elsewhere the target is always a table.
        if (tokens.lexicon.transactSql()
                && !verb.equals("INTO")
                && (name.parts().size() == 1 || (mayBeOldName.test(name.last()) && !verb.equals("MERGE")))) {
            level.aliases.writesTo(name.last());
        }
        return name.next();
    }

    /** A CTE belongs to the statement that follows it, and a SELECT to an INSERT or a set operation before it. */
    private void begin(String verb, int index) {
        boolean continues = level.verb == null
                || (verb.equals("SELECT")
                        && (level.verb.equals("INSERT")
                                || BEFORE_OPERAND.contains(tokens.get(index - 1).keyword())));
        if (!continues) {
            endStatement();
        } else if ("INSERT".equals(level.verb)) {
            level.aliases.markWritten();
        }
        level.verb = verb;
        level.afterWith = false;
        level.inFrom = false;
    }

    private void endStatement() {
        level.aliases.endStatement();
        level.commonTables.clear();
        level.verb = null;
        level.inFrom = false;
        level.afterWith = false;
    }

    private @Nullable String aliasAt(int index) {
        int alias = tokens.alias(index);
        return alias < 0 ? null : tokens.get(alias).text();
    }

    private void noteQualifier(int index, Tokens.Name name) {
        List<String> parts = name.parts();
        int view = tokens.get(name.next()).is(".") ? parts.size() - 1 : parts.size() - 2; // the first for .*
        if (view >= 1 && (parts.get(view - 1).equalsIgnoreCase(Pattern.SCHEMA) || mayBeOldName.test(parts.get(view)))) {
            int table = view == parts.size() - 1 ? name.next() - 1 : name.next() - 3;
            TableName.of(parts.subList(0, view + 1))
                    .ifPresent(named -> qualifiers.add(new Qualifier(
                            tokens.get(index).start(), tokens.get(table).start(), named)));
        }
    }
}
