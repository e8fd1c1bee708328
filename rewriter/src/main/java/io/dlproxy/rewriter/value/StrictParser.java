package io.dlproxy.rewriter.value;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.isAnyOf;
import static io.dlproxy.rewriter.algebra.Exprs.isNotNull;
import static io.dlproxy.rewriter.algebra.Exprs.le;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.string;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.dialect.Scalars;
import java.util.List;

/**
 * Parses text strictly as a number, boolean, timestamp or UUID. An engine's cast drops leading zeros, rounds, ignores
 * offsets and guesses at dates, so the text must also be a standard notation of the value that it gave.
 */
final class StrictParser {
    private final CheckedCasts casts;
    private final Scalars scalars;
    private final ColumnType type;
    private final Expr text;

    StrictParser(CheckedCasts casts, Expr value, ColumnType type) {
        this.casts = casts;
        this.scalars = casts.scalars();
        this.type = type;
        this.text = type.isPadded()
                ? sql("RTRIM(", scalars.strings().text(value, type), ")")
                : scalars.strings().text(value, type);
    }

    CheckedCasts.Attempt read(ColumnType to) {
        if (to.kind() == Kind.TIMESTAMP_TZ) {
            return instant(to);
        }
        Expr value = parse(text, to);
        Expr canonical = scalars.strings().text(value, to);
        return new CheckedCasts.Attempt(
                value,
                switch (to.kind()) {
                    case BOOLEAN ->
                        and(
                                isNotNull(value),
                                isAnyOf(
                                        terminated(sql("LOWER(", text, ")")),
                                        List.of(string("0|"), string("1|"), string("true|"), string("false|"))));
                    case UUID -> same(sql("LOWER(", text, ")"), sql("LOWER(", canonical, ")"));
                    case DECIMAL -> to.hasOwnScale() ? same(text, canonical) : isDecimal(value, to);
                    case FLOAT -> or(same(text, canonical), isShortDecimal(value, to));
                    case DATE, TIMESTAMP, TIME -> isMoment(text, value, to);
                    default -> same(text, canonical);
                });
    }

    /** For a key that is only looked up: any notation of a number will do, as long as nothing is rounded. */
    CheckedCasts.Attempt find(ColumnType to) {
        if (to.kind() != Kind.INTEGER && to.kind() != Kind.DECIMAL) {
            return read(to);
        }
        ColumnType finest = scalars.types().widest(Kind.DECIMAL, Math.max(0, 38 - (to.size() - to.scale())));
        Expr number = parse(text, finest);
        Expr value = casts.nearest(number, finest, to);
        return new CheckedCasts.Attempt(value, eq(casts.nearest(value, to, finest), number));
    }

    private Expr parse(Expr part, ColumnType to) {
        return scalars.casts().tryCast(part, type, to);
    }

    /** The number's own text, with or without the zeros that end its fraction. */
    private Expr isDecimal(Expr value, ColumnType to) {
        ColumnType wide = scalars.types().widest(Kind.DECIMAL, to.scale());
        Expr canonical = scalars.strings().text(scalars.casts().exactCast(value, to, wide), wide);
        return and(
                starts(canonical, text), not(isAnyOf(sql("RIGHT(", text, ", 1)"), List.of(string(""), string(".")))));
    }

    /** A float keeps 6 or 15 digits of any decimal, and a real also those that a double takes for the same number. */
    private Expr isShortDecimal(Expr value, ColumnType to) {
        ColumnType decimal = scalars.types().widest(Kind.DECIMAL, 19);
        ColumnType wide = scalars.types().widest(Kind.FLOAT, 0);
        Expr significant = replace(replace(replace(text, "-", ""), ".", ""), "0", " ");
        Expr digits = scalars.strings().length(sql("LTRIM(RTRIM(", significant, "))"));
        return and(
                isNotNull(value),
                decimal.hasOwnScale()
                        ? same(text, scalars.strings().text(parse(text, decimal), decimal))
                        : isDecimal(parse(text, decimal), decimal),
                le(digits, number(15)),
                to.size() == wide.size()
                        ? Exprs.TRUE
                        : or(le(digits, number(6)), eq(cast(value, wide.declaration()), parse(text, wide))));
    }

    /** ISO 8601, in which the zeros at the end may be left out, and a date its hyphens. */
    private Expr isMoment(Expr part, Expr value, ColumnType to) {
        Expr zeros = string((to.kind() == Kind.DATE ? " 00:00:00" : "") + "000000000");
        Expr canonical =
                scalars.strings().concat(List.of(digits(scalars.strings().text(value, to)), zeros), 0);
        Expr typed = digits(replace(part, "T", " "));
        return and(
                le(number(to.kind() == Kind.TIME ? 5 : 8), scalars.strings().length(typed)), starts(canonical, typed));
    }

    private static Expr digits(Expr moment) {
        return replace(replace(moment, "-", ""), ".", "");
    }

    /** Without an offset, the text is in the object's clock. */
    private CheckedCasts.Attempt instant(ColumnType to) {
        Expr offsetLength = when(
                le(scalars.strings().length(text), number(16)),
                number(0),
                eq(sql("RIGHT(", text, ", 1)"), string("Z")),
                number(1),
                hasSign(3),
                number(3),
                hasSign(5),
                number(5),
                hasSign(6),
                number(6),
                number(0));
        Expr localText =
                sql("RTRIM(LEFT(", text, ", ", infix(scalars.strings().length(text), " - ", offsetLength), "))");
        ColumnType localType = scalars.types().widest(Kind.TIMESTAMP, 0);
        Expr local = parse(localText, localType);
        CheckedCasts.Attempt inClock = casts.attempt(local, localType, to);
        Expr stated = parse(text, to);
        Expr hasOffset = lt(number(0), offsetLength);
        return new CheckedCasts.Attempt(
                when(hasOffset, stated, inClock.value()),
                and(
                        isMoment(localText, local, localType),
                        or(
                                and(
                                        hasOffset,
                                        eq(stated, parse(text, scalars.types().widest(Kind.TIMESTAMP_TZ, 0)))),
                                and(not(hasOffset), inClock.isLossless()))));
    }

    private Expr hasSign(int fromEnd) {
        return isAnyOf(sql("LEFT(RIGHT(", text, ", " + fromEnd + "), 1)"), List.of(string("+"), string("-")));
    }

    private Expr starts(Expr whole, Expr start) {
        return same(start, sql("LEFT(", whole, ", ", scalars.strings().length(start), ")"));
    }

    private Expr same(Expr a, Expr b) {
        return eq(terminated(a), terminated(b));
    }

    /** Appends a character, as SQL Server's {@code =} ignores trailing blanks. */
    private Expr terminated(Expr part) {
        return scalars.strings().concat(List.of(part, string("|")), 0);
    }

    private static Expr replace(Expr whole, String old, String replacement) {
        return sql("REPLACE(", whole, ", ", string(old), ", ", string(replacement), ")");
    }
}
