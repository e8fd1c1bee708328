package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.le;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.ne;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Reading;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Scalars;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A load's one timestamp: read from the database's clock or given, and later than any in the PSA. */
record Inscription(Steps steps, Table table) {
    /** How far a timestamp may run ahead of the clock, to tell apart loads that the column's precision cannot. */
    private static final int LEEWAY_MICROS = 2_000_000;

    /** {@code type} is the coarsest in which the timestamp will be stored. */
    static Inscription take(Steps steps, Psa psa, ColumnType type, Options options) {
        Scalars scalars = steps.scalars;
        Reading stored = steps.read(psa.table(), "psa");
        Field newest = Field.of(
                "newest",
                scalars.timestamp(stored.get(psa.inscribed()), psa.inscribed().type()));
        Clock clock = type.kind() == Kind.TIMESTAMP_TZ
                ? Clock.UTC
                : psa.object().conventions().clock();
        Field now = Field.of("clock", scalars.now(clock));
        UnaryOperator<Expr> rounded = moment -> scalars.timestamp(as(scalars, moment, type), type);
        // 4 ms also clears the 1/300 s in which SQL Server's datetime counts.
        int tick = type.scale() == 3 ? 4000 : (int) Math.pow(10, Math.max(0, 6 - type.scale()));
        Expr at = options.at();
        Expr byClock = when(
                le(rounded.apply(now), newest), rounded.apply(scalars.plusMicros(newest, tick)), rounded.apply(now));
        Expr chosen = at == null ? byClock : when(options.byClock(), byClock, rounded.apply(at));
        // Earlier rows decide nothing, and an engine passes over them faster than it finds their greatest.
        Expr justNow = scalars.plusMicros(scalars.now(clock), -LEEWAY_MICROS);
        Expr floor = rounded.apply(at == null ? justNow : when(options.byClock(), justNow, at));
        Rel recent = stored.rel().where(le(as(scalars, floor, psa.inscribed().type()), stored.get(psa.inscribed())));
        ColumnType timestamp = scalars.widest(Kind.TIMESTAMP, 0);
        Table table = steps.stage(
                "clock",
                recent.groupBy(List.of(), newest)
                        .as("newest")
                        .with(now)
                        .as("clock")
                        .select(List.of(Field.of("inscribed", chosen), newest, now)),
                Stream.of("inscribed", "newest", "clock")
                        .map(name -> Steps.column(name, timestamp))
                        .toList());

        Reading row = steps.read(table, "clock");
        List<Field> fields = row.get(table.columns());
        Expr limit = scalars.plusMicros(fields.get(2), LEEWAY_MICROS);
        Expr newestText = scalars.text(fields.get(1), timestamp);
        if (!options.byClock().equals(Exprs.FALSE)) {
            steps.refuse.any(
                    row.rel().where(options.byClock(), lt(limit, fields.get(1))),
                    psa.table().name() + " has rows inscribed at ",
                    newestText,
                    ", ahead of the database's clock at ",
                    scalars.text(fields.get(2), timestamp),
                    ". If they are in local time, set `clock: local`; else correct the clock or those rows.");
        }
        if (at != null) {
            steps.refuse.any(
                    row.rel().where(lt(at, fields.get(1))),
                    psa.table().name() + " has rows inscribed at ",
                    newestText,
                    ", ahead of at. Replay extracts in their order.");
            steps.refuse.any(
                    row.rel().where(lt(limit, at)),
                    "at is in the future, and would block all loads until then. Give a past moment.");
            steps.refuse.any(
                    row.rel().where(ne(at, fields.get(0))),
                    "at has more digits than " + type.declaration() + " keeps. Give a rounder moment.");
        }
        return new Inscription(steps, table);
    }

    /** Rows can be written only at a moment that is later than all before. */
    void refuseTie(Psa psa, Rel rows) {
        Reading row = steps.read(table, "clock");
        List<Field> fields = row.get(table.columns());
        steps.refuse.any(
                row.rel().where(le(fields.get(0), fields.get(1))).whereExists(rows),
                psa.table().name() + " already has rows inscribed at ",
                steps.scalars.text(fields.get(1), table.columns().get(1).type()),
                ". Load at a later moment, or give the column more precision.");
    }

    static Expr as(Scalars scalars, Expr timestamp, ColumnType type) {
        return cast(type.kind() == Kind.TIMESTAMP_TZ ? scalars.inUtc(timestamp) : timestamp, type.declaration());
    }
}
