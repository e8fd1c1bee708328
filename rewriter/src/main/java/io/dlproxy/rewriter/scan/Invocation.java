package io.dlproxy.rewriter.scan;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.OldName;
import io.dlproxy.rewriter.lexer.Argument;
import io.dlproxy.rewriter.lexer.Lexicon;
import io.dlproxy.rewriter.lexer.Tokens;
import io.dlproxy.rewriter.pattern.Pattern;
import java.util.List;

/** A virtual object as a statement or the catalog calls it: the pattern, the object, and the arguments after that. */
public record Invocation(Pattern pattern, String object, List<Argument> arguments) {
    /** What an entry under {@code views:} means. */
    public static Invocation of(OldName entry, Lexicon lexicon) {
        Tokens tokens = new Tokens(entry.meaning(), lexicon);
        try {
            return TableReference.at(tokens, 0)
                    .filter(mention -> mention.next() == tokens.size())
                    .map(TableReference::invocation)
                    .filter(call -> call.arguments.stream().allMatch(Argument.Literal.class::isInstance))
                    .orElseThrow(() -> DlproxyException.ofStatement(
                            "it must be one virtual object with literal arguments, such as PSA_CURRENT(customer)."));
        } catch (DlproxyException refusal) {
            throw entry.place().refuse("view '" + entry.name() + "': " + refusal.getMessage());
        }
    }

    /** Without the arguments, which may be the user's data. */
    @Override
    public String toString() {
        return pattern.name() + "(" + object + ")";
    }
}
