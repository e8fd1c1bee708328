package io.dlproxy.rewriter.procedure;

import static io.dlproxy.rewriter.algebra.Exprs.string;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.lexer.Argument;
import io.dlproxy.rewriter.lexer.Lexicon;
import io.dlproxy.rewriter.lexer.Limits;
import io.dlproxy.rewriter.lexer.Token.Kind;
import io.dlproxy.rewriter.lexer.Tokens;
import io.dlproxy.rewriter.load.LoadContext;
import io.dlproxy.rewriter.load.LoadParameters;
import io.dlproxy.rewriter.load.Options;
import io.dlproxy.rewriter.signature.Parameter;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.rewriter.step.Script;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A call of a procedure, for the object or entity that {@code object} names. */
public record Call(Procedure procedure, Argument object, List<Argument> key, Map<Parameter, Argument> options)
        implements Job {
    private static final Set<String> VERBS = Lexicon.words("CALL EXEC EXECUTE");

    /** Reads {@code CALL dlproxy.P(o, a => 1)}, the same in braces, or {@code EXEC dlproxy.P o, @a = 1}. */
    public static Optional<Call> parse(Tokens tokens) {
        boolean braced = tokens.get(0).is("{");
        int verb = braced ? 1 : 0;
        if (!VERBS.contains(tokens.get(verb).keyword()) || !tokens.get(verb + 1).isName()) {
            return Optional.empty();
        }
        Tokens.Name name = tokens.name(verb + 1);
        if (name.parts().size() != 2 || !name.parts().get(0).equalsIgnoreCase(Signature.SCHEMA)) {
            return Optional.empty();
        }
        int last = tokens.size() - (tokens.get(tokens.size() - 1).is(";") ? 1 : 0);
        int end = braced && tokens.get(last - 1).is("}") ? last - 1 : last;
        return Names.find(List.of(Procedure.values()), Procedure::name, name.last())
                .map(procedure -> {
                    Limits.check(tokens);
                    boolean enclosed = tokens.get(name.next()).is("(") && tokens.close(name.next()) == end - 1;
                    return parse(
                            tokens,
                            procedure,
                            enclosed ? tokens.items(name.next() + 1, end - 1) : tokens.items(name.next(), end));
                });
    }

    private static Call parse(Tokens tokens, Procedure procedure, List<int[]> items) {
        Map<Parameter, Argument> options = new HashMap<>();
        List<Argument> key = new ArrayList<>();
        for (int[] item : items.subList(1, items.size())) {
            int at = tokens.get(item[0]).is("@") ? item[0] + 1 : item[0]; // a token of its own outside T-SQL
            String name = Names.fold(tokens.get(at).text()).replaceFirst("^@", "");
            if (!tokens.get(at + 1).is("=")) {
                key.add(value(tokens, item[0], item[1])
                        .filter(part -> procedure.takes(LoadParameters.KEY) && options.isEmpty())
                        .orElseThrow(() -> misused(procedure)));
                continue;
            }
            int value = at + (tokens.get(at + 2).is(">") ? 3 : 2);
            if (options.put(
                            option(procedure, name),
                            value(tokens, value, item[1]).orElseThrow(() -> misused(procedure)))
                    != null) {
                throw DlproxyException.ofStatement("the option '" + name + "' is given twice. Keep one.");
            }
        }
        return new Call(
                procedure,
                value(tokens, items.get(0)[0], items.get(0)[1]).orElseThrow(() -> misused(procedure)),
                key,
                options);
    }

    private static Parameter option(Procedure procedure, String name) {
        List<Parameter> options = procedure.signature().parameters().stream()
                .filter(option -> !option.required())
                .toList();
        return Names.find(options, Parameter::name, name)
                .orElseThrow(() -> DlproxyException.ofStatement(procedure + " has no option '" + name + "'."
                        + Names.suggestion(
                                name, options.stream().map(Parameter::name).toList())));
    }

    /** A literal, a {@code ?}, a name or a whole number. */
    private static Optional<Argument> value(Tokens tokens, int from, int to) {
        int start = tokens.get(from).is("-") ? from + 1 : from;
        if (tokens.get(start).isName() && tokens.name(start).next() == to) {
            return Optional.of(new Argument.Literal((start > from ? "-" : "")
                    + String.join(".", tokens.name(start).parts())));
        }
        return tokens.get(from).kind() == Kind.VARIABLE ? Optional.empty() : tokens.argument(from, to);
    }

    private static DlproxyException misused(Procedure procedure) {
        return DlproxyException.ofStatement(procedure
                + " must stand alone in its statement, with a name and then any options, each a literal or a ?."
                + " Write CALL dlproxy." + procedure + "(name" + (procedure.takes(LoadParameters.KEY) ? ", 7" : "")
                + (procedure.takes(LoadParameters.FORCE) ? ", force => true" : "") + ").");
    }

    @Override
    public String name() {
        return procedure.name();
    }

    @Override
    public Script plan(Dialect dialect, Binder binder, Map<Integer, @Nullable String> parameters) throws SQLException {
        String name = String.valueOf(text(object, parameters));
        List<Options.KeyPart> parts = new ArrayList<>();
        for (Argument part : key) {
            String value = text(part, parameters);
            parts.add(new Options.KeyPart(
                    value == null ? Exprs.NULL : string(value),
                    dialect.ddl().text(Math.max(value == null ? 0 : value.length(), 4000))));
        }
        return procedure.plan(
                new LoadContext(
                        dialect,
                        binder,
                        name(),
                        Options.of(option -> text(options.get(option), parameters), parts),
                        false),
                name);
    }

    /** It reads only the run's id, as another option may be what is wrong. */
    @Override
    public Optional<Script> planFailure(
            Dialect dialect,
            Binder binder,
            Map<Integer, @Nullable String> parameters,
            SQLException error,
            Duration elapsed)
            throws SQLException {
        Options run = Options.of(
                option -> option.equals(LoadParameters.RUN_ID) ? text(options.get(option), parameters) : null,
                List.of());
        return procedure.planFailure(
                new LoadContext(dialect, binder, name(), run, false),
                String.valueOf(text(object, parameters)),
                error,
                elapsed);
    }

    private static @Nullable String text(@Nullable Argument argument, Map<Integer, @Nullable String> parameters) {
        if (argument instanceof Argument.Parameter parameter) {
            if (!parameters.containsKey(parameter.index())) {
                throw DlproxyException.ofStatement(
                        "parameter " + parameter.index() + " has no value. Set it on a prepared statement.");
            }
            return parameters.get(parameter.index());
        }
        return argument instanceof Argument.Literal literal ? literal.text() : null;
    }
}
