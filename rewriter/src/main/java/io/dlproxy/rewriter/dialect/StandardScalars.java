package io.dlproxy.rewriter.dialect;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.predicate;
import static io.dlproxy.rewriter.algebra.Exprs.separated;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.string;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.DataObject.Interval;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The functions that PostgreSQL and the engines modelled on it share. */
public abstract class StandardScalars implements Scalars {
    /** Text as the engine's plain string type, in the collation that compares bytes. */
    protected abstract Expr bytewise(Expr value, ColumnType type);

    @Override
    public Expr text(Expr value, ColumnType type) {
        return switch (type.kind()) {
            case BINARY -> hex(value, type.size());
            case TIMESTAMP_TZ -> infix(isoText(timestamp(value, type)), " || ", string("+00"));
            case DATE, TIMESTAMP -> isoText(value);
            case TEXT, OTHER -> bytewise(nestsInstants(type) ? withInstantsAsText(value, type) : value, type);
            default -> cast(value, "text");
        };
    }

    /** Whether the type holds timestamps with a zone, which its own text shows in the session's. */
    protected abstract boolean nestsInstants(ColumnType type);

    /** A value that has the text which this one has in UTC. */
    protected abstract Expr withInstantsAsText(Expr value, ColumnType type);

    @Override
    public Optional<Expr> castsInUtc(ColumnType type) {
        return nestsInstants(type)
                ? Optional.of(predicate("current_setting('TimeZone') IN ('UTC', 'Etc/UTC', 'GMT')"))
                : Optional.empty();
    }

    /** A date or timestamp in ISO 8601, with a blank before its time. */
    protected Expr isoText(Expr moment) {
        return cast(moment, "text");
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
        return cast(length(text), "text");
    }

    @Override
    public Expr length(Expr text) {
        return sql("length(", text, ")");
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
            return toLocal(value, Clock.UTC);
        }
        return type.name().equals("timestamp") ? value : cast(value, "timestamp");
    }

    @Override
    public Expr earliest() {
        return cast(string("-infinity"), "timestamp");
    }

    @Override
    public Expr now(Clock clock) {
        return toLocal(sql("now()"), clock);
    }

    @Override
    public Expr moment(Expr value, Clock clock, boolean inUtc) {
        Expr plain = cast(value, "timestamp");
        if (inUtc && clock.isUtc()) {
            return once(plain);
        }
        Expr hasOffset = matches(cast(value, "text"), ".*:[0-9.]+ *([-+Zz]|UTC).*");
        return once(when(hasOffset, toLocal(cast(value, "timestamptz"), clock), plain));
    }

    /** A value that is the same for all rows, in a form that the engine works out only once. */
    protected Expr once(Expr value) {
        return value;
    }

    /** Whether the whole text matches the regular expression. */
    protected abstract Expr matches(Expr text, String pattern);

    @Override
    public Expr plus(Expr timestamp, Duration time) {
        return infix(timestamp, " + INTERVAL '" + time.toNanos() / 1000 + " microseconds'");
    }

    @Override
    public Expr toInstant(Expr timestamp, Clock clock) {
        return infix(timestamp, " AT TIME ZONE ", zone(clock));
    }

    @Override
    public Expr toLocal(Expr instant, Clock clock) {
        return infix(instant, " AT TIME ZONE ", zone(clock));
    }

    private Expr zone(Clock clock) {
        if (clock.isWindowsName()) {
            throw DlproxyException.ofCatalog("only SQL Server knows the time zone '" + clock.zone()
                    + "'. Give `clock:` its IANA name, such as Europe/Amsterdam.");
        }
        return clock.equals(Clock.LOCAL) ? serverZone() : string(clock.isUtc() ? "UTC" : clock.zone());
    }

    /** The name of the server's time zone, which no session's setting changes. */
    protected abstract Expr serverZone();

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
