package io.dlproxy.rewriter.dialect;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.infix;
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

/** The date and time functions that PostgreSQL and the engines modelled on it share. */
public abstract class StandardDateTimes implements DateTimes {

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
            return evaluatedOnce(plain);
        }
        Expr hasOffset = matches(cast(value, "text"), ".*:[0-9.]+ *([-+Zz]|UTC).*");
        return evaluatedOnce(when(hasOffset, toLocal(cast(value, "timestamptz"), clock), plain));
    }

    /** A value that is the same for all rows, in a form that the engine evaluates only once. */
    protected Expr evaluatedOnce(Expr value) {
        return value;
    }

    /** Whether the whole text matches the regular expression. */
    protected abstract Expr matches(Expr text, String pattern);

    @Override
    public Expr plus(Expr timestamp, Duration time) {
        return infix(timestamp, " + INTERVAL '" + time.toNanos() / 1000 + " microseconds'");
    }

    @Override
    public Expr truncate(Expr timestamp, Interval interval) {
        return sql("date_trunc('" + Names.fold(interval.name()) + "', ", timestamp, ")");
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
}
