package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.le;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.ne;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.dialect.Scalars;
import io.dlproxy.rewriter.value.Timestamps;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A load's one timestamp: read from the database's clock or given, and later than any in the PSA. */
record InscriptionTimestamp(ScriptBuilder steps, Table table) {
    /** How far a timestamp may run ahead of the clock, to tell apart loads that the column's precision cannot. */
    private static final Duration LEEWAY = Duration.ofSeconds(2);

    /** The timestamps of the PSA's inscription column. */
    static Timestamps timestamps(Scalars scalars, Psa psa) {
        return new Timestamps(scalars, Timestamps.clockOf(psa, psa.inscribed()));
    }

    /** {@code type} is the coarsest in which the timestamp will be stored. */
    static InscriptionTimestamp take(ScriptBuilder steps, Psa psa, ColumnType type) {
        Options options = steps.options;
        Scalars scalars = steps.scalars;
        Timestamps timestamps = timestamps(scalars, psa);
        TableScan stored = steps.read(psa.table(), "psa");
        Field newest = Field.of("newest", timestamps.read(psa, psa.inscribed(), stored.get(psa.inscribed())));
        Expr present = scalars.dateTimes().statementTime(timestamps.clock());
        Field now = Field.of("clock", present);
        UnaryOperator<Expr> rounded = moment -> scalars.dateTimes()
                .timestamp(
                        cast(
                                type.kind() == Kind.TIMESTAMP_TZ
                                        ? scalars.dateTimes().toInstant(moment, Clock.UTC)
                                        : moment,
                                type.declaration()),
                        type);
        // 4 ms also clears the 1/300 s in which SQL Server's datetime counts.
        Duration tick =
                Duration.ofNanos(type.scale() == 3 ? 4_000_000 : (long) Math.pow(10, Math.max(3, 9 - type.scale())));
        Expr at = options.at() == null ? null : options.at().apply(timestamps);
        Expr runAt = options.runAt() == null ? null : options.runAt().apply(timestamps);
        Expr wanted = rounded.apply(runAt == null ? now : when(lt(runAt, now), runAt, now));
        Expr byClock =
                when(le(wanted, newest), rounded.apply(scalars.dateTimes().plus(newest, tick)), wanted);
        Expr chosen = at == null ? byClock : when(options.byClock(), byClock, rounded.apply(at));
        // Earlier rows decide nothing, and an engine passes over them faster than it finds their greatest.
        Expr justNow = scalars.dateTimes()
                .plus(runAt == null ? present : when(lt(runAt, present), runAt, present), LEEWAY.negated());
        Expr floor = rounded.apply(at == null ? justNow : when(options.byClock(), justNow, at));
        Rel recent = stored.rel().where(le(timestamps.write(psa, psa.inscribed(), floor), stored.get(psa.inscribed())));
        ColumnType timestamp = scalars.types().widest(Kind.TIMESTAMP, 0);
        Table table = steps.stage(
                "clock",
                recent.groupBy(List.of(), newest)
                        .as("newest")
                        .with(now)
                        .as("clock")
                        .select(List.of(Field.of("inscribed", chosen), newest, now)),
                Stream.of("inscribed", "newest", "clock")
                        .map(name -> ScriptBuilder.column(name, timestamp))
                        .toList());

        TableScan row = steps.read(table, "clock");
        List<Field> fields = row.get(table.columns());
        Expr limit = scalars.dateTimes().plus(fields.get(2), LEEWAY);
        // A clock that is put back for winter leaves rows up to an hour ahead of it, and this load still comes after
        // them.
        Expr newestLimit =
                timestamps.clock().isUtc() ? limit : scalars.dateTimes().plus(limit, Duration.ofHours(1));
        Expr newestText = scalars.strings().text(fields.get(1), timestamp);
        if (!options.byClock().equals(Exprs.FALSE)) {
            steps.refuse.any(
                    ErrorCode.TIMESTAMP_OUT_OF_ORDER,
                    row.rel().where(options.byClock(), lt(newestLimit, fields.get(1))),
                    psa.table().name() + " has rows inscribed at ",
                    newestText,
                    ", ahead of the database's clock at ",
                    scalars.strings().text(fields.get(2), timestamp),
                    ". If they are in local time, set `clock: local` or name their zone there; else correct the clock or those rows.");
        }
        if (at != null) {
            steps.refuse.any(
                    ErrorCode.TIMESTAMP_OUT_OF_ORDER,
                    row.rel().where(lt(at, fields.get(1))),
                    psa.table().name() + " has rows inscribed at ",
                    newestText,
                    ", ahead of at. Replay extracts in their order.");
            steps.refuse.any(
                    ErrorCode.TIMESTAMP_OUT_OF_ORDER,
                    row.rel().where(lt(limit, at)),
                    "at is in the future, and would block all loads until then. Give a past moment.");
            steps.refuse.any(
                    ErrorCode.INVALID_VALUE,
                    row.rel().where(ne(at, fields.get(0))),
                    "at has more digits than " + type.declaration() + " keeps. Give a rounder moment.");
        }
        return new InscriptionTimestamp(steps, table);
    }

    /** Logs the timestamp, and the number of rows that bear it. */
    void logTo(LoadLog log, Rel rows) {
        TableScan row = steps.read(table, "clock");
        Field inscribed = row.get(table.columns().get(0));
        RowCount count = RowCount.of(rows, "inscribed");
        log.set(LogTable.INSCRIBED, row.rel(), inscribed);
        log.set(LogTable.NEWEST, row.rel(), inscribed);
        log.set(LogTable.INSCRIBED_ROWS, count.rel(), count.value());
    }

    /** Rows can be written only at a moment that is later than all before. */
    void refuseTie(Psa psa, Rel rows) {
        TableScan row = steps.read(table, "clock");
        List<Field> fields = row.get(table.columns());
        steps.refuse.any(
                ErrorCode.TIMESTAMP_OUT_OF_ORDER,
                row.rel().where(le(fields.get(0), fields.get(1))).whereExists(rows),
                psa.table().name() + " already has rows inscribed at ",
                steps.scalars
                        .strings()
                        .text(fields.get(1), table.columns().get(1).type()),
                ". Load at a later moment, or give the column more precision.");
    }
}
