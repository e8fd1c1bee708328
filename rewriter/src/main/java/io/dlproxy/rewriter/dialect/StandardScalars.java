package io.dlproxy.rewriter.dialect;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.predicate;
import static io.dlproxy.rewriter.algebra.Exprs.separated;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.string;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.DataObject.Interval;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import java.util.List;
import java.util.function.UnaryOperator;

/** The functions that PostgreSQL and the engines modelled on it share. */
public abstract class StandardScalars implements Scalars {
    /** Text as the engine's plain string type, in the collation that compares bytes. */
    protected abstract Expr bytewise(Expr value, ColumnType type);

    @Override
    public Expr text(Expr value, ColumnType type) {
        return switch (type.kind()) {
            case BINARY -> hex(value, type.size());
            case TIMESTAMP_TZ -> infix(cast(timestamp(value, type), "text"), " || ", string("+00"));
            case TEXT, OTHER -> bytewise(value, type);
            default -> cast(value, "text");
        };
    }

    @Override
    public Expr comparable(Expr value, ColumnType type) {
        return type.kind() == Kind.TEXT || type.kind() == Kind.OTHER ? bytewise(value, type) : value;
    }

    @Override
    public Expr anyDiffers(List<Compared> pairs) {
        return or(pairs.stream()
                .map(pair -> predicate(
                        unpadded(pair.left(), pair.padded()),
                        " IS DISTINCT FROM ",
                        unpadded(pair.right(), pair.padded())))
                .toList());
    }

    protected static Expr unpadded(Expr value, boolean padded) {
        return padded ? sql("RTRIM(", value, ")") : value;
    }

    @Override
    public Expr concat(List<Expr> texts, long length) {
        return infix(separated(" || ", texts));
    }

    @Override
    public Expr lengthText(Expr text) {
        return cast(sql("length(", text, ")"), "text");
    }

    @Override
    public Expr defaultText(Expr value, ColumnType type) {
        Expr text = type.kind() == Kind.BOOLEAN ? cast(cast(value, "int"), "text") : text(value, type);
        return sql("left(", text, ", 100)");
    }

    /** SQL for the UTF-16LE of the code point {@code c}, in hexadecimal, given SQL for the same of one 16-bit unit. */
    protected static String utf16Hex(UnaryOperator<String> fourDigits) {
        UnaryOperator<String> littleEndian =
                unit -> fourDigits.apply("((" + unit + " & 255) << 8) | (" + unit + " >> 8)");
        return "CASE WHEN c < 65536 THEN " + littleEndian.apply("c") + " ELSE "
                + littleEndian.apply("(55232 + (c >> 10))") + " || " + littleEndian.apply("(56320 + (c & 1023))")
                + " END";
    }

    @Override
    public Expr timestamp(Expr value, ColumnType type) {
        if (type.kind() == Kind.TIMESTAMP_TZ) {
            return infix(value, " AT TIME ZONE 'UTC'");
        }
        return type.name().equals("timestamp") ? value : cast(value, "timestamp");
    }

    @Override
    public Expr earliest() {
        return cast(string("-infinity"), "timestamp");
    }

    @Override
    public Expr now(Clock clock) {
        return clock == Clock.UTC
                ? infix(currentInstant() + " AT TIME ZONE 'UTC'")
                : cast(sql(currentInstant()), "timestamp");
    }

    protected abstract String currentInstant();

    @Override
    public Expr plusMicros(Expr timestamp, int microseconds) {
        return infix(timestamp, " + INTERVAL '" + microseconds + " microseconds'");
    }

    @Override
    public Expr inUtc(Expr timestamp) {
        return infix(timestamp, " AT TIME ZONE 'UTC'");
    }

    @Override
    public Expr truncate(Expr timestamp, Interval interval) {
        return sql("date_trunc('" + Names.fold(interval.name()) + "', ", timestamp, ")");
    }

    @Override
    public Digest md5(Expr text) {
        Expr digits = sql("md5(", text, ")");
        return new Digest(unhex(digits), sql("upper(", digits, ")"));
    }

    /** The bytes that hexadecimal digits stand for. */
    protected abstract Expr unhex(Expr digits);
}
