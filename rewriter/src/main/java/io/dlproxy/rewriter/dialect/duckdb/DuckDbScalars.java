package io.dlproxy.rewriter.dialect.duckdb;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.separated;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.string;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.dialect.SpanJoins;
import io.dlproxy.rewriter.dialect.StandardScalars;
import io.dlproxy.rewriter.dialect.StandardSyntax;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class DuckDbScalars extends StandardScalars {
    @Override
    public ColumnType holdingStrings(ColumnType source, ColumnType stored) {
        return stored;
    }

    @Override
    public ColumnType widest(Kind kind, int scale) {
        return DuckDbColumns.type(
                switch (kind) {
                    case FLOAT -> "DOUBLE";
                    case TIMESTAMP -> "TIMESTAMP";
                    case TIMESTAMP_TZ -> "TIMESTAMP WITH TIME ZONE";
                    default -> "DECIMAL(38," + scale + ")";
                },
                null);
    }

    @Override
    public Expr collate(Expr text, @Nullable String collation) {
        return infix(text, " COLLATE " + new StandardSyntax().quote(collation == null ? "binary" : collation));
    }

    @Override
    protected Expr bytewise(Expr value, ColumnType type) {
        return collate(type.kind() == Kind.TEXT ? value : cast(value, "text"), null);
    }

    @Override
    protected Expr unhex(Expr digits) {
        return sql("unhex(", digits, ")");
    }

    /** {@code concat} passes over NULLs. Outside a COALESCE, each text is worked out only once. */
    @Override
    public Expr lengthPrefixed(List<Spelled> values) {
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

    @Override
    public Expr hex(Expr bytes, int length) {
        return sql("hex(", bytes, ")");
    }

    @Override
    protected String currentInstant() {
        return "now()";
    }

    @Override
    public Expr check(Expr bad, Expr message) {
        return when(bad, fail(message), number(0));
    }

    @Override
    public Expr fail(Expr message) {
        return sql("error(", message, ")");
    }

    @Override
    public SpanJoins spanJoins() {
        return new DuckDbSpanJoins();
    }
}
