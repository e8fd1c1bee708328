package io.dlproxy.rewriter.dialect;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.DataObject.Interval;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.algebra.Expr;
import java.time.Duration;

/** An engine's date and time functions. None depends on the session's time zone, language or date style. */
public interface DateTimes {

    /** A date or timestamp as a timestamp without zone; one with a zone, in UTC. */
    Expr timestamp(Expr value, ColumnType type);

    /** A parameter or variable as a timestamp in the clock. {@code inUtc} promises that any offset it has is zero. */
    Expr moment(Expr value, Clock clock, boolean inUtc);

    /** The least timestamp. */
    Expr earliest();

    /** The current time: stable throughout a query, and safe in a parallel plan. */
    Expr now(Clock clock);

    /** The time at which this statement began, which may be long after its transaction did. */
    default Expr statementTime(Clock clock) {
        return now(clock);
    }

    Expr plus(Expr timestamp, Duration time);

    /** The start of the interval that holds the timestamp. Weeks start on Monday. */
    Expr truncate(Expr timestamp, Interval interval);

    /** A timestamp in the clock, as one with a zone. */
    Expr toInstant(Expr timestamp, Clock clock);

    /** A timestamp with a zone, as the clock shows it. */
    Expr toLocal(Expr instant, Clock clock);

    /** The same instant at the offset that the clock has then, on an engine that stores offsets. */
    default Expr atOffsetOf(Expr instant, Clock clock) {
        return instant;
    }

    /** The timestamp with the digits that {@link Types#widensInexactly} would add, if such a type can hold it. */
    default Expr asWidened(Expr timestamp) {
        return timestamp;
    }
}
