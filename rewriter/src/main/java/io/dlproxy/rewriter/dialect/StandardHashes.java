package io.dlproxy.rewriter.dialect;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.sql;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import java.util.function.UnaryOperator;

/** The hash functions that PostgreSQL and the engines modelled on it share. */
public abstract class StandardHashes implements Hashes {
    protected final Strings strings;

    protected StandardHashes(Strings strings) {
        this.strings = strings;
    }

    @Override
    public Digest md5(Expr text) {
        Expr digits = sql("md5(", text, ")");
        return new Digest(unhex(digits), sql("upper(", digits, ")"));
    }

    /** The bytes that hexadecimal digits stand for. */
    protected abstract Expr unhex(Expr digits);

    @Override
    public Expr defaultText(Expr value, ColumnType type) {
        Expr text = type.kind() == Kind.BOOLEAN ? cast(cast(value, "int"), "text") : strings.text(value, type);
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
}
