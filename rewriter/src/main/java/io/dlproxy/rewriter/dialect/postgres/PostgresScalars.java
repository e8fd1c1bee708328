package io.dlproxy.rewriter.dialect.postgres;

import static io.dlproxy.catalog.table.ColumnType.UNBOUNDED;
import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.le;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.dialect.SpanJoins;
import io.dlproxy.rewriter.dialect.StandardScalars;
import io.dlproxy.rewriter.scan.Operand;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class PostgresScalars extends StandardScalars {
    @Override
    public ColumnType holdingStrings(ColumnType source, ColumnType stored) {
        String unbounded = stored.declaration().replaceFirst("\\(\\d+\\)$", "");
        return new ColumnType(
                stored.kind(),
                stored.name(),
                stored.isPadded() ? "bpchar" : unbounded,
                UNBOUNDED,
                0,
                stored.collation());
    }

    @Override
    public ColumnType widest(Kind kind, int scale) {
        return switch (kind) {
            case FLOAT -> new ColumnType(kind, "float8", "double precision", 53, 0, null);
            case TIMESTAMP -> new ColumnType(kind, "timestamp", "timestamp", 0, 6, null);
            case TIMESTAMP_TZ -> new ColumnType(kind, "timestamptz", "timestamptz", 0, 6, null);
            default -> new ColumnType(Kind.DECIMAL, "numeric", "numeric", UNBOUNDED, UNBOUNDED, null);
        };
    }

    @Override
    public Expr collate(Expr text, @Nullable String collation) {
        return collation == null ? text : infix(text, " COLLATE " + collation);
    }

    /** The planner takes a unique column for unique in any collation, and stops a join at its first match. */
    @Override
    public Expr recollate(Expr text, ColumnType type) {
        return collate(cast(infix(text, " || ''"), type.declaration()), type.collation());
    }

    @Override
    protected Expr bytewise(Expr value, ColumnType type) {
        boolean plain = type.name().equals("text") || type.name().equals("varchar");
        return collate(plain ? value : cast(value, "text"), "\"C\"");
    }

    @Override
    public Expr text(Expr value, ColumnType type) {
        return super.text(
                type.name().equals("money") ? cast(value, "numeric") : value, type); // money's text is the locale's
    }

    @Override
    public Expr tryCast(Expr value, ColumnType type) {
        String bound = switch (type.name()) {
            case "int2" -> "32768";
            case "int4" -> "2147483648";
            case "int8" -> "9223372036854775808";
            case "numeric" -> type.size() == UNBOUNDED ? null : "1e" + (type.size() - type.scale());
            default -> null;
        };
        Expr cast = cast(value, type.declaration());
        return bound == null ? cast : when(and(le(sql("-" + bound), value), lt(value, sql(bound))), cast, Exprs.NULL);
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
    public Expr hex(Expr bytes, int length) {
        return sql("upper(encode(", bytes, ", 'hex'))");
    }

    @Override
    protected String currentInstant() {
        return "statement_timestamp()";
    }

    /** Each LAG unpacks the whole row, so one for all columns is faster. Records take NULL for equal to NULL. */
    @Override
    public List<Operand> bundled(List<Operand> operands) {
        List<Expr> values = operands.stream()
                .map(operand -> unpadded(operand.value(), operand.padded()))
                .toList();
        ColumnType row = new ColumnType(Kind.OTHER, "record", "record", UNBOUNDED, 0, null);
        return values.size() < 2
                ? operands
                : List.of(new Operand(sql("ROW(", Exprs.separated(", ", values), ")"), "row", row, false));
    }

    @Override
    public SpanJoins spanJoins() {
        return new PostgresSpanJoins();
    }
}
