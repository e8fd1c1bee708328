package io.dlproxy.rewriter.dialect.sqlserver;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.string;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.DataObject.Interval;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.dialect.DateTimes;
import io.dlproxy.rewriter.dialect.Errors;
import io.dlproxy.rewriter.dialect.Strings;
import java.time.Duration;
import java.util.List;

final class SqlServerDateTimes implements DateTimes {

    static final String TIMESTAMP = "datetime2(7)";

    private static final String INSTANT = "datetimeoffset(7)";

    private static final String UNKNOWN_ZONE =
            "SQL Server does not say which time zone `clock: local` is. Name it instead, such as `clock: W. Europe Standard Time`.";

    private final Strings strings = new SqlServerStrings();
    private final Errors errors = new SqlServerErrors();

    @Override
    public Expr timestamp(Expr value, ColumnType type) {
        if (type.kind() == Kind.TIMESTAMP_TZ) {
            return toLocal(value, Clock.UTC);
        }
        if (type.declaration().equals(TIMESTAMP)) {
            return value;
        }
        return cast(type.name().equals("datetime") ? cast(value, "datetime2(3)") : value, TIMESTAMP);
    }

    /**
     * SQL Server drops an offset in a cast to datetime2, and assumes +00:00 in one to datetimeoffset, so only the
     * value's text tells whether it has one.
     */
    @Override
    public Expr moment(Expr value, Clock clock, boolean inUtc) {
        Expr instant = cast(value, INSTANT);
        if (clock.isUtc()) {
            return toLocal(instant, clock);
        }
        Expr text = cast(value, "nvarchar(50)");
        Expr converted = clock.equals(Clock.LOCAL)
                ? cast(
                        errors.raise(strings.concat(
                                List.of(
                                        string(DlproxyException.PREFIX + "the moment "),
                                        text,
                                        string(" has an offset, but " + UNKNOWN_ZONE
                                                + ErrorCode.INVALID_CATALOG.suffix())),
                                0)),
                        "datetime")
                : toLocal(instant, clock);
        return when(
                Exprs.predicate(strings.collate(text, SqlServerStrings.BINARY_COLLATION), " LIKE '%:%[-+Z]%'"),
                converted,
                cast(value, TIMESTAMP));
    }

    @Override
    public Expr earliest() {
        return cast(string("0001-01-01 00:00:00"), TIMESTAMP);
    }

    @Override
    public Expr now(Clock clock) {
        if (clock.equals(Clock.LOCAL)) {
            return sql("SYSDATETIME()");
        }
        return clock.isUtc() ? sql("SYSUTCDATETIME()") : toLocal(toInstant(now(Clock.UTC), Clock.UTC), clock);
    }

    @Override
    public Expr plus(Expr timestamp, Duration time) {
        return sql(
                "DATEADD("
                        + (time.toNanosPart() == 0
                                ? "second, " + time.toSeconds()
                                : "microsecond, " + time.toNanos() / 1000)
                        + ", ",
                timestamp,
                ")");
    }

    /** 0001-01-01 is a Monday, so weeks are counted from it and not by {@code DATEFIRST}. */
    @Override
    public Expr truncate(Expr timestamp, Interval interval) {
        Expr day = cast(timestamp, "date");
        Expr midnight = cast(day, TIMESTAMP);
        return switch (interval) {
            case HOUR -> sql("DATEADD(hour, DATEPART(hour, ", timestamp, "), ", midnight, ")");
            case DAY -> midnight;
            case WEEK ->
                sql("DATEADD(day, -(DATEDIFF(day, CAST('0001-01-01' AS date), ", day, ") % 7), ", midnight, ")");
            case MONTH -> sql("DATEADD(day, 1 - DATEPART(day, ", day, "), ", midnight, ")");
        };
    }

    @Override
    public Expr toInstant(Expr timestamp, Clock clock) {
        return clock.isUtc() ? cast(timestamp, INSTANT) : inZone(timestamp, clock);
    }

    @Override
    public Expr toLocal(Expr instant, Clock clock) {
        return cast(atOffsetOf(instant, clock), TIMESTAMP);
    }

    @Override
    public Expr atOffsetOf(Expr instant, Clock clock) {
        return clock.isUtc() ? sql("SWITCHOFFSET(", instant, ", '+00:00')") : inZone(instant, clock);
    }

    private static Expr inZone(Expr value, Clock clock) {
        if (!clock.isWindowsName()) {
            throw DlproxyException.ofCatalog(
                    clock.equals(Clock.LOCAL)
                            ? "a timestamp with an offset meets one without, but " + UNKNOWN_ZONE
                            : "SQL Server does not know the time zone " + clock.zone()
                                    + ". Give `clock:` its name in sys.time_zone_info, such as W. Europe Standard Time.");
        }
        return infix(value, " AT TIME ZONE ", string(clock.zone()));
    }

    @Override
    public Expr asWidened(Expr timestamp) {
        Expr coarse = sql("TRY_CAST(", timestamp, " AS datetime)");
        return when(eq(cast(coarse, "datetime2(3)"), timestamp), cast(coarse, TIMESTAMP), timestamp);
    }
}
