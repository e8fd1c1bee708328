package io.dlproxy.rewriter.value;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.not;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.dialect.Comparisons.Compared;
import io.dlproxy.rewriter.dialect.Scalars;
import java.util.List;

/** Casts between any two types. One is trusted only if it is known to be exact; every other is tested value by value. */
record CheckedCasts(Scalars scalars, Clock clock) {
    /** A value in another type, and the condition under which it lost nothing on the way. */
    record Attempt(Expr value, Expr isLossless) {}

    /** Whether every value of {@code from} is a value of {@code to}, which is no text. */
    boolean isExact(ColumnType from, ColumnType to) {
        if (from.declaration().equals(to.declaration())
                || (from.kind() == Kind.BINARY && to.kind() == Kind.BINARY && from.size() <= to.size())) {
            return true;
        }
        // A clock with daylight saving time skips an hour, whose times mean the same instants as the next hour's.
        boolean mayMeetGap = to.kind() == Kind.TIMESTAMP_TZ && from.kind() != Kind.TIMESTAMP_TZ && !clock.isUtc();
        return from.isRelated(to)
                && !mayMeetGap
                && scalars.types().holds(to, from)
                && scalars.types().covers(to, from);
    }

    /** The cast of a value that is known to survive it. */
    Expr exact(Expr value, ColumnType from, ColumnType to) {
        if (from.declaration().equals(to.declaration())) {
            return value;
        }
        return from.isRelated(to)
                ? throughClock(value, from, to, scalars.casts()::exactCast)
                : cast(value, to.declaration());
    }

    /** The nearest value of the other type, or NULL. */
    Expr nearest(Expr value, ColumnType from, ColumnType to) {
        if (from.declaration().equals(to.declaration())) {
            return value;
        }
        return from.isRelated(to)
                ? throughClock(value, from, to, scalars.casts()::tryCast)
                : scalars.casts().tryCast(value, from, to);
    }

    /** A value loses nothing if it comes back as it went. Text may also come back in another {@link StrictParser}. */
    Attempt attempt(Expr value, ColumnType from, ColumnType to) {
        if (from.kind() == Kind.TEXT && to.kind() != Kind.BINARY && to.kind() != Kind.OTHER) {
            return new StrictParser(this, value, from).read(to);
        }
        Expr converted = nearest(value, from, to);
        Expr back = nearest(converted, to, from);
        Compared both = new Compared(
                scalars.comparisons().comparable(value, from),
                scalars.comparisons().comparable(back, from),
                from,
                from.isPadded(),
                true);
        return new Attempt(converted, not(scalars.comparisons().anyDiffers(List.of(both))));
    }

    @FunctionalInterface
    private interface Cast {
        Expr apply(Expr value, ColumnType from, ColumnType to);
    }

    /** An engine's own cast between timestamps with and without a zone would use the session's. */
    private Expr throughClock(Expr value, ColumnType from, ColumnType to, Cast cast) {
        ColumnType local = scalars.types().widest(Kind.TIMESTAMP, 0);
        ColumnType instant = scalars.types().widest(Kind.TIMESTAMP_TZ, 0);
        Cast ifNeeded = (moment, a, b) ->
                a.name().equals(b.name()) && a.scale() == b.scale() ? moment : cast.apply(moment, a, b);
        if (from.kind() == Kind.TIMESTAMP_TZ && to.kind() != Kind.TIMESTAMP_TZ) {
            return ifNeeded.apply(scalars.dateTimes().toLocal(value, clock), local, to);
        }
        if (from.kind() != Kind.TIMESTAMP_TZ && to.kind() == Kind.TIMESTAMP_TZ) {
            return ifNeeded.apply(
                    scalars.dateTimes().toInstant(ifNeeded.apply(value, from, local), clock), instant, to);
        }
        return cast.apply(value, from, to);
    }
}
