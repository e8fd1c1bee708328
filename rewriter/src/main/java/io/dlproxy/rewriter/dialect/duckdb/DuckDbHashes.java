package io.dlproxy.rewriter.dialect.duckdb;

import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.separated;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.string;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.dialect.StandardHashes;
import java.util.List;
import java.util.stream.Stream;

final class DuckDbHashes extends StandardHashes {

    DuckDbHashes() {
        super(new DuckDbStrings());
    }

    @Override
    protected Expr unhex(Expr digits) {
        return sql("unhex(", digits, ")");
    }

    /**
     * DuckDB's {@code concat} skips NULLs, so no COALESCE is needed, inside which each text would be evaluated twice.
     */
    @Override
    public Expr lengthPrefixed(List<TextValue> values) {
        return sql(
                "concat(",
                separated(
                        ", ",
                        values.stream()
                                .flatMap(value -> Stream.of(
                                        sql("length(", value.text(), ")"),
                                        when(isNull(value.value()), string("-"), string(":")),
                                        value.text()))
                                .toList()),
                ")");
    }

    @Override
    public Digest md5OfUtf16(Expr text) {
        String units = utf16Hex(unit -> "printf('%04x', " + unit + ")");
        return md5(sql(
                "unhex(array_to_string([" + units + " FOR c IN [unicode(letter) FOR letter IN string_split(",
                text,
                ", '')]], ''))"));
    }
}
