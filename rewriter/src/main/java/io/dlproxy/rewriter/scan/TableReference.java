package io.dlproxy.rewriter.scan;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.TableName;
import io.dlproxy.rewriter.lexer.Argument;
import io.dlproxy.rewriter.lexer.Lexicon;
import io.dlproxy.rewriter.lexer.Token;
import io.dlproxy.rewriter.lexer.Token.Kind;
import io.dlproxy.rewriter.lexer.Tokens;
import io.dlproxy.rewriter.pattern.Pattern;
import io.dlproxy.rewriter.pattern.Patterns;
import io.dlproxy.rewriter.signature.Signature;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A name that stands where a table does and is spelled like a virtual object or an old name, which it may yet not be. */
public final class TableReference {
    private static final Set<String> DIRTY_READS = Set.of("NOLOCK", "READUNCOMMITTED");

    /** The hints that T-SQL takes without {@code WITH}, so that they look like a function's argument. */
    private static final Set<String> BARE_HINTS = Lexicon.words(
            "NOLOCK READUNCOMMITTED UPDLOCK REPEATABLEREAD SERIALIZABLE READCOMMITTED TABLOCK TABLOCKX PAGLOCK ROWLOCK"
                    + " NOWAIT READPAST XLOCK SNAPSHOT NOEXPAND HOLDLOCK INDEX");

    private final Tokens tokens;
    private final @Nullable Pattern pattern;
    private final TableName name;
    private final int first;
    private final boolean call;

    /** The indexes after the name, and after the arguments. */
    private final int afterName;

    private final int next;
    private boolean written;
    private @Nullable TableName target;

    private TableReference(
            Tokens tokens, @Nullable Pattern pattern, TableName name, int first, int afterName, boolean call) {
        this.tokens = tokens;
        this.pattern = pattern;
        this.name = name;
        this.first = first;
        this.call = call;
        this.afterName = afterName;
        this.next = call ? tokens.skipParentheses(afterName) : afterName;
    }

    static Optional<TableReference> at(Tokens tokens, int index) {
        Tokens.Name read = tokens.name(index);
        return TableName.of(read.parts()).flatMap(name -> {
            boolean inSchema = Signature.SCHEMA.equalsIgnoreCase(name.schema());
            boolean bare = read.parts().size() == 1 && tokens.get(index).kind() == Kind.WORD;
            Optional<Pattern> called = Patterns.named(name.name())
                    .filter(pattern -> tokens.get(read.next()).is("(") && (bare || inSchema));
            return called.or(() -> Patterns.ofView(name.name()).filter(pattern -> inSchema))
                    .map(pattern -> new TableReference(tokens, pattern, name, index, read.next(), called.isPresent()));
        });
    }

    /** The name at {@code index} as an old name, unless it calls a function. See {@link #target()}. */
    static Optional<TableReference> oldName(Tokens tokens, int index, @Nullable TableName target) {
        Tokens.Name read = tokens.name(index);
        boolean call = tokens.get(read.next()).is("(")
                && !tokens.get(tokens.skipParentheses(read.next())).is("TO") // the columns of COPY
                && !BARE_HINTS.contains(tokens.get(read.next() + 1).keyword());
        return TableName.of(read.parts()).filter(name -> !call).map(name -> {
            TableReference mention = new TableReference(tokens, null, name, index, read.next(), false);
            mention.target = target;
            return mention;
        });
    }

    public boolean isOldName() {
        return pattern == null;
    }

    /** What it calls, unless it is an old name. */
    public Invocation invocation() {
        List<Argument> arguments = arguments();
        return new Invocation(
                requireNonNull(pattern),
                object().orElseThrow(() -> misused("needs an object's name first, not a ? or an expression")),
                arguments);
    }

    /** The last part of its name, as it was typed. */
    public String typedName() {
        return tokens.typed(afterName - 1);
    }

    @Override
    public String toString() {
        return pattern == null ? name.toString() : pattern.name();
    }

    /** The name as a real object would have it. */
    public TableName name() {
        return name;
    }

    /** Whether it is a plain view's name and not a call. */
    public boolean isView() {
        return !call;
    }

    /** Whether the statement would write to it, directly or through an alias. */
    public boolean isWritten() {
        return written;
    }

    /** What the T-SQL statement updates or deletes from. If that means the same table, the statement writes to this. */
    public Optional<TableName> target() {
        return Optional.ofNullable(target);
    }

    void markWritten() {
        written = true;
    }

    public int start() {
        return tokens.get(first).start();
    }

    public int end() {
        return tokens.get(next - 1).end();
    }

    int first() {
        return first;
    }

    public int next() {
        return next;
    }

    /** Whether the statement is {@code SELECT * FROM} this, and no more. */
    public boolean isBare() {
        int end = hasAlias() ? tokens.alias(next) + 1 : next;
        return first == 3
                && tokens.get(0).is("SELECT")
                && tokens.get(1).is("*")
                && tokens.size() == (tokens.get(end).is(";") ? end + 1 : end);
    }

    public boolean hasAlias() {
        return tokens.alias(next) >= 0;
    }

    /** The object's name, if one is given. */
    public Optional<String> object() {
        if (!call) {
            return Optional.of(
                    name.name().substring(requireNonNull(pattern).viewPrefix().length()));
        }
        Token token = tokens.get(afterName + 1);
        Tokens.Name read = tokens.name(afterName + 1);
        boolean whole =
                tokens.get(read.next()).is(",") || tokens.get(read.next()).is(")");
        return whole && (token.isName() || token.kind() == Kind.STRING)
                ? Optional.of(String.join(".", read.parts()))
                : Optional.empty();
    }

    /** The arguments after the object. */
    private List<Argument> arguments() {
        if (!call) {
            return List.of();
        }
        if (next > tokens.size()) {
            throw misused("lacks its closing parenthesis");
        }
        List<int[]> items = tokens.items(afterName + 1, next - 1);
        if (!requireNonNull(pattern).signature().takes(items.size() - 1)) {
            throw misused("has the wrong number of arguments");
        }
        return items.stream()
                .skip(1)
                .map(item -> tokens.argument(item[0], item[1])
                        .orElseThrow(() -> misused("takes only literals in quotes or ? after the object")))
                .toList();
    }

    private DlproxyException misused(String how) {
        return DlproxyException.ofStatement(
                this + " " + how + ". Write " + requireNonNull(pattern).usage() + ".");
    }

    /** The offsets of a {@code WITH (NOLOCK)} that follows. */
    public record Hint(int start, int end) {}

    /** Refuses every other table hint. */
    public Optional<Hint> dirtyRead() {
        if (!tokens.lexicon.transactSql()) {
            return Optional.empty();
        }
        int start = hasAlias() ? tokens.alias(next) + 1 : next;
        boolean oldStyle = tokens.get(start).is("(")
                && BARE_HINTS.contains(tokens.get(start + 1).keyword());
        int open = oldStyle ? start : tokens.skipParentheses(start) + 1;
        if (!oldStyle && !(tokens.get(open - 1).is("WITH") && tokens.get(open).is("("))) {
            return Optional.empty();
        }
        for (int i = open + 1; i < tokens.close(open); i++) {
            Token hint = tokens.get(i);
            if (!hint.is(",") && !DIRTY_READS.contains(hint.keyword())) {
                throw DlproxyException.ofStatement(
                        "the hint " + hint.text() + " cannot apply to " + this + ". Remove it; only NOLOCK can.");
            }
        }
        return Optional.of(new Hint(
                tokens.get(oldStyle ? open : open - 1).start(),
                tokens.get(tokens.close(open)).end()));
    }
}
