package io.dlproxy.rewriter.dialect.postgres;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.sql;

import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.dialect.LengthPrefixes;
import io.dlproxy.rewriter.dialect.StandardHashes;
import java.util.List;

final class PostgresHashes extends StandardHashes {

    PostgresHashes() {
        super(new PostgresStrings());
    }

    @Override
    protected Expr unhex(Expr digits) {
        return sql("decode(", digits, ", 'hex')");
    }

    @Override
    public Digest md5OfUtf16(Expr text) {
        String units = utf16Hex(unit -> "lpad(to_hex(" + unit + "), 4, '0')");
        Expr digits = sql(
                "(SELECT string_agg(" + units + ", '' ORDER BY n) FROM unnest(string_to_array(",
                text,
                ", NULL)) WITH ORDINALITY AS letters (letter, n), ascii(letter) AS c)");
        return md5(unhex(digits));
    }

    @Override
    public Expr lengthPrefixed(List<TextValue> values) {
        return LengthPrefixes.concat(strings, values, text -> cast(strings.length(text), "text"));
    }
}
