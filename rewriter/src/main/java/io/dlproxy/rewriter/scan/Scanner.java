package io.dlproxy.rewriter.scan;

import io.dlproxy.catalog.TableName;
import io.dlproxy.rewriter.lexer.Lexicon;
import io.dlproxy.rewriter.lexer.Limits;
import io.dlproxy.rewriter.lexer.Token;
import io.dlproxy.rewriter.lexer.Tokens;
import io.dlproxy.rewriter.signature.Signature;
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
    private static final Set<String> TAKES_TABLE =
            Lexicon.words("DESCRIBE SUMMARIZE PIVOT PIVOT_WIDER UNPIVOT PIVOT_LONGER");

    /** After these, {@code TABLE t} is no query. */
    private static final Set<String> ACTS_ON_TABLE =
            Lexicon.words("CREATE REPLACE TEMP TEMPORARY UNLOGGED FOREIGN ALTER DROP LOCK REINDEX ON");

    /** What {@code CREATE} may say before the kind of thing that it makes. */
    private static final Set<String> MODIFIERS = Lexicon.words("OR REPLACE GLOBAL LOCAL TEMP TEMPORARY UNLOGGED");

    /** What {@code CREATE} fills with its query's rows at once. All else keeps the query for later. */
    private static final Set<String> FILLED = Lexicon.words("TABLE TYPE");

    /** What has a body of several statements, up to the end of the text. */
    private static final Set<String> ROUTINES = Lexicon.words("PROC PROCEDURE FUNCTION TRIGGER");

    private static final Set<String> STARTS_QUERY = Lexicon.words("SELECT WITH VALUES TABLE");
    private static final Set<String> DEFINES = Lexicon.words("CREATE ALTER REVOKE");
    private static final Set<String> BEFORE_RIGHT = Lexicon.words("GRANT DENY ,");
    private static final Set<String> ACTIONS = Lexicon.words("CASCADE NO SET RESTRICT");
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

        /** The name after T-SQL's UPDATE or DELETE, which a table in FROM may stand for. */
        @Nullable
        TableName target;

        boolean afterWith;
        boolean recursive;
        final CommonTables commonTables = new CommonTables();

        Level(@Nullable Aliases outer) {
            aliases = new Aliases(outer);
        }
    }

    private final Tokens tokens;
    private final Deque<Level> levels = new ArrayDeque<>();
    private final List<TableReference> mentions = new ArrayList<>();
    private final List<Qualifier> qualifiers = new ArrayList<>();
    private Level level = new Level(null);
    private boolean tableExpected;

    /** The open brackets past the limit. They get no level, as only plain SQL may have them. */
    private int tooDeep;

    private final Predicate<String> mayBeOldName;
    /** Up to this index, the text defines something or grants rights, so that old names stay. */
    private int definitionEnd;

    /** Up to this index, the text makes a materialized view. */
    private int materializedEnd;

    private final List<TableReference> materialized = new ArrayList<>();
    private final DynamicSql dynamicSql;

    /** What precedes the table in a column's name such as {@code dbo.customer.id}, which a derived table cannot have. */
    public record Qualifier(int start, int end, TableName table) {}

    public Scanner(Tokens tokens, Predicate<String> mayBeOldName) {
        this.tokens = tokens;
        this.mayBeOldName = mayBeOldName;
        this.dynamicSql = new DynamicSql(tokens);
        int index = 0;
        while (index < tokens.size()) {
            index = step(index);
        }
        endStatement();
    }

    public List<TableReference> mentions() {
        return mentions;
    }

    public List<Qualifier> qualifiers() {
        return qualifiers;
    }

    /** The old names that SQL within the statement's strings may read. */
    public List<TableReference> dynamicReads() {
        return dynamicSql.reads(mayBeOldName, 0);
    }

    /** The old names that a materialized view may read, now and at each refresh. */
    public List<TableReference> materializedReads() {
        return materialized;
    }

    DynamicSql dynamicSql() {
        return dynamicSql;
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
                boolean cursor = !"SELECT".equals(level.verb) || tokens.lexicon.transactSql();
                cursor &= IntStream.rangeClosed(1, 3)
                        .anyMatch(back -> tokens.get(index - back).is("FETCH"));
                boolean value = level.fromIsArgument || tokens.get(index - 1).is("VALUES") || "COPY".equals(level.verb);
                if (!comparison && !cursor && !value) {
                    expectTable();
                }
            }
            case "JOIN" -> expectTable();
            case "APPLY" -> tableExpected = level.inFrom;
            case "LATERAL", "OJ", "." -> tableExpected = table;
            case "ONLY" -> tableExpected = table && !tokens.get(index - 1).is("ONLY");
            default -> {
                if (table && !tokens.lexicon.transactSql() && isPrefixAlias(index)) {
                    tableExpected = true;
                    return index + 2;
                }
                if (token.isName()) {
                    return table && !startsClause(index) ? table(index) : word(index);
                }
                if (table && token.kind() == Token.Kind.STRING && !tokens.lexicon.transactSql()) {
                    return table(index); // DuckDB takes a string for a name
                }
                if (index >= definitionEnd) {
                    dynamicSql.value(index);
                }
            }
        }
        return index + 1;
    }

    private boolean startsClause(int index) {
        String word = tokens.get(index).keyword();
        return STARTS_QUERY.contains(word)
                || (TAKES_TABLE.contains(word) && !tokens.lexicon.transactSql() && takesTable(index));
    }

    /** DuckDB's {@code FROM alias: t}. */
    private boolean isPrefixAlias(int index) {
        return tokens.get(index).isName()
                && tokens.get(index + 1).is(":")
                && !tokens.get(index + 2).is(":")
                && !tokens.get(index - 1).is(":");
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
        inner.target = table ? level.target : null;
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
        Optional<TableReference> mention = TableReference.at(tokens, index)
                .or(() -> isOldName(name, index)
                        ? TableReference.oldName(tokens, index, level.target)
                        : Optional.empty());
        mention.ifPresent(
                index < materializedEnd
                                && mention.filter(TableReference::isOldName).isPresent()
                        ? materialized::add
                        : mentions::add);
        if (index >= definitionEnd) {
            dynamicSql.word(index, name);
        }
        int next = mention.map(TableReference::next).orElse(name.next());
        WriteTargets behind = mention.isEmpty() && name.parts().size() == 1
                ? level.aliases.find(name.last())
                : new WriteTargets(mention.orElse(null));
        level.aliases.declare(Objects.requireNonNullElse(aliasAt(next), name.last()), behind);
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
        boolean creates = tokens.get(index).is("CREATE");
        int at = index + 1;
        while (MODIFIERS.contains(tokens.get(at).keyword())) {
            at++;
        }
        String kind = tokens.get(at).keyword();
        if (creates && FILLED.contains(kind)) {
            return;
        }
        if (creates && kind.equals("MATERIALIZED")) {
            materializedEnd = statementEnd(index);
        } else if (transactSql && !tokens.get(index).is("REVOKE") && (ROUTINES.contains(kind) || kind.equals("VIEW"))) {
            definitionEnd = tokens.size();
        } else {
            definitionEnd = statementEnd(index);
        }
    }

    private int statementEnd(int start) {
        boolean inRights = tokens.get(start).is("REVOKE"); // which are named as statements are
        boolean atomic = false;
        int end = start + 1;
        for (; end < tokens.size(); end = Math.max(end + 1, tokens.skipParentheses(end))) {
            Token token = tokens.get(end);
            inRights &= !token.is("FROM") && !token.is("TO");
            atomic |= token.is("ATOMIC") && tokens.get(end - 1).is("BEGIN");
            if (token.is(";")
                    ? !atomic || tokens.get(end + 1).is("END")
                    : tokens.lexicon.transactSql() && !inRights && Lexicon.STATEMENTS.contains(token.keyword())) {
                break;
            }
        }
        return end;
    }

    /** Tells a statement's first word from a right that is granted, or a column. */
    private boolean startsDefinition(int index) {
        return index >= Math.max(definitionEnd, materializedEnd)
                && DEFINES.contains(tokens.get(index).keyword())
                && (tokens.lexicon.transactSql() || level.verb == null)
                && !BEFORE_RIGHT.contains(tokens.get(index - 1).keyword());
    }

    /** Whether a table that is read follows this word, which PostgreSQL or DuckDB has. */
    private boolean takesTable(int index) {
        String word = tokens.get(index).keyword();
        String previous = tokens.get(index - 1).keyword();
        if (word.equals("COPY") || (word.equals("BINARY") && previous.equals("COPY"))) {
            return tokens.get(tokens.skipParentheses(tokens.name(index + 1).next()))
                    .is("TO");
        }
        return word.equals("TABLE")
                ? !ACTS_ON_TABLE.contains(previous)
                : TAKES_TABLE.contains(word) && (!level.inFrom || previous.equals("("));
    }

    private int word(int index) {
        String word = tokens.get(index).keyword();
        Tokens.Name name = tokens.name(index);
        boolean transactSql = tokens.lexicon.transactSql();
        if (index >= definitionEnd) {
            dynamicSql.word(index, name);
        }
        if (name.parts().size() > 1) {
            noteQualifier(index, name);
            return name.next();
        }
        if (ENDS_FROM.contains(word)
                || (ENDS_FROM_IF_RESERVED.contains(word)
                        && tokens.lexicon.reserved().contains(word))) {
            level.inFrom = false;
        }
        if (startsDefinition(index)) {
            noteDefinition(index);
        } else if (word.equals("COPY") && (index == 0 || tokens.get(index - 1).is(";"))) {
            level.verb = word;
        }
        if (word.equals("USING") && !tokens.get(index + 1).is("SAMPLE") && isUsingTable(index)) {
            expectTable();
        } else if (!transactSql && takesTable(index)) {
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
        } else if (level.afterWith && CommonTables.isDeclared(tokens, index)) {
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
        Token previous = tokens.get(index - 1);
        Token next = tokens.get(index + 1);
        if (previous.is("THEN")) {
            return !"MERGE".equals(level.verb);
        }
        if (previous.is("ON")) { // as in SET NOCOUNT ON, if no foreign key's action follows
            return tokens.lexicon.transactSql() && !ACTIONS.contains(next.keyword());
        }
        return !Set.of("FOR", "DO", "KEY", "OF", ",").contains(previous.keyword())
                && !next.is("JOIN")
                && (tokens.lexicon.transactSql() || !"SELECT".equals(level.verb));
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
        TableReference.at(tokens, at).ifPresent(mention -> {
            mention.markWritten();
            mentions.add(mention);
        });
        // Only T-SQL writes through an alias or a CTE; elsewhere the target is always a table.
        if (tokens.lexicon.transactSql() && !verb.equals("INTO")) {
            if (name.parts().size() == 1) {
                level.aliases.writesTo(name.last());
            }
            if (verb.equals("UPDATE") || verb.equals("DELETE")) {
                level.target = TableName.of(name.parts()).orElse(null);
            }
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
        level.target = null;
        level.afterWith = false;
        level.inFrom = false;
    }

    private void endStatement() {
        level.aliases.endStatement();
        level.commonTables.clear();
        level.verb = null;
        level.target = null;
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
        if (view >= 1
                && (parts.get(view - 1).equalsIgnoreCase(Signature.SCHEMA) || mayBeOldName.test(parts.get(view)))) {
            int table = view == parts.size() - 1 ? name.next() - 1 : name.next() - 3;
            TableName.of(parts.subList(0, view + 1))
                    .ifPresent(named -> qualifiers.add(new Qualifier(
                            tokens.get(index).start(), tokens.get(table).start(), named)));
        }
    }
}
