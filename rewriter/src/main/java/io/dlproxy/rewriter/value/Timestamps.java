package io.dlproxy.rewriter.value;

import static io.dlproxy.rewriter.algebra.Exprs.cast;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.dialect.Scalars;
import io.dlproxy.rewriter.lexer.Moments;

/** Moves dates and timestamps between a column and a clock. The session's time zone plays no part. */
public record Timestamps(Scalars scalars, Clock clock) {
    /** The clock in which a column's values are shown and compared: UTC if they have a zone, and else the object's. */
    public static Clock clockOf(Psa psa, Column column) {
        return column.type().kind() == Kind.TIMESTAMP_TZ
                ? Clock.UTC
                : psa.object().conventions().clock();
    }

    /** A value of one of the object's columns, in this clock. */
    public Expr read(Psa psa, Column column, Expr value) {
        return column.type().kind() == Kind.TIMESTAMP_TZ
                ? scalars.dateTimes().toLocal(value, clock)
                : shift(scalars.dateTimes().timestamp(value, column.type()), clockOf(psa, column), clock);
    }

    /** A timestamp in this clock, as a value for one of the object's columns. */
    public Expr write(Psa psa, Column column, Expr timestamp) {
        return cast(
                column.type().kind() == Kind.TIMESTAMP_TZ
                        ? scalars.dateTimes().toInstant(timestamp, clock)
                        : shift(timestamp, clock, clockOf(psa, column)),
                column.type().declaration());
    }

    /** A moment as a user wrote it. Without an offset, it is in this clock already. */
    public Expr literal(String text) {
        Expr timestamp = Literals.timestamp(scalars, Moments.of(text));
        return Moments.hasOffset(text) ? shift(timestamp, Clock.UTC, clock) : timestamp;
    }

    /** Whether {@link #read} keeps the column's order. A clock that is put back for winter shows an hour twice. */
    public boolean keepsOrder(Psa psa, Column column) {
        return clock.isUtc() || clock.equals(clockOf(psa, column));
    }

    private Expr shift(Expr timestamp, Clock from, Clock to) {
        return from.equals(to)
                ? timestamp
                : scalars.dateTimes().toLocal(scalars.dateTimes().toInstant(timestamp, from), to);
    }
}
