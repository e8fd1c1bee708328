package io.dlproxy.rewriter.dialect;

import static io.dlproxy.rewriter.algebra.Exprs.coalesce;
import static io.dlproxy.rewriter.algebra.Exprs.string;

import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.dialect.Hashes.TextValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** {@link Hashes#lengthPrefixed} for an engine whose concatenation gives NULL if any part is NULL. */
public final class LengthPrefixes {
    private LengthPrefixes() {}

    /** {@code lengthAsText} must count trailing blanks. */
    public static Expr concat(Strings strings, List<TextValue> values, UnaryOperator<Expr> lengthAsText) {
        List<Expr> pieces = new ArrayList<>();
        long length = 0;
        for (TextValue value : values) {
            long bound = value.length() + 11;
            Expr prefixed = strings.concat(List.of(lengthAsText.apply(value.text()), string(":"), value.text()), bound);
            pieces.add(coalesce(prefixed, string("-")));
            length += bound;
        }
        return strings.concat(pieces, length);
    }
}
