package io.dlproxy.runtime.load;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.ddl.Evolution;
import io.dlproxy.rewriter.lexer.Moments;
import io.dlproxy.rewriter.load.DatabaseClock;
import io.dlproxy.rewriter.load.LoadContext;
import io.dlproxy.rewriter.procedure.Procedure;
import io.dlproxy.rewriter.value.Timestamps;
import io.dlproxy.runtime.execute.SqlExecutor;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One inscription timestamp for all loads of a run, so that a join shows no state from between two of them. */
public final class SharedTimestamp {
    /** Every type with fractions keeps hundredths of a second, SQL Server's datetime too. */
    private static final int FINEST_SCALE = 2;

    private SharedTimestamp() {}

    /** The run's moment for each object that it loads, in that object's clock. It returns once the moment has come. */
    public static Map<String, LocalDateTime> take(SqlExecutor database, Binder binder, List<String> names)
            throws SQLException {
        if (names.size() < 2) {
            return Map.of();
        }
        Map<Clock, Duration> offsets = new HashMap<>();
        Map<String, Duration> objects = new HashMap<>();
        int scale = FINEST_SCALE;
        for (String name : names) {
            try {
                DataObject object = binder.catalog().objects().get(name);
                if (Procedure.routineFor(object).contains(Procedure.LOAD)) {
                    Binder tables = binder;
                    if (object.conventions().evolve()) {
                        Evolution evolution = LoadContext.evolution(database.dialect(), binder);
                        evolution.addStaging(object);
                        tables = evolution.binder();
                    }
                    Psa psa = tables.psa(object);
                    scale = Math.min(scale, scale(tables, psa));
                    Clock clock = Timestamps.clockOf(psa, psa.inscribed());
                    if (!offsets.containsKey(clock)) {
                        offsets.put(clock, offset(database, clock));
                    }
                    objects.put(name, offsets.get(clock));
                }
            } catch (DlproxyException | SQLException reportedByItsLoad) {
                // It stops no other object.
            }
        }
        LocalDateTime now = now(database, Clock.UTC);
        long tick = (long) Math.pow(10, 9 - scale);
        LocalDateTime moment = now.plusNanos(tick - now.getLong(ChronoField.NANO_OF_SECOND) % tick);
        try {
            Thread.sleep(Duration.between(now, moment).toMillis() + 1);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ErrorCode.CANCELLED.exception("the run was interrupted before its first load.", e);
        }
        Map<String, LocalDateTime> moments = new HashMap<>();
        objects.forEach((name, offset) -> moments.put(name, moment.plus(offset)));
        return moments;
    }

    /** The fewest digits that a column on the timestamp's way keeps. */
    private static int scale(Binder binder, Psa psa) throws SQLException {
        Column landed = psa.object().landing() == null
                ? null
                : binder.landing(psa.object()).technical().get(Role.INSCRIPTION_TIMESTAMP);
        return Stream.concat(Stream.of(psa.inscribed()), Stream.ofNullable(landed))
                .mapToInt(column -> column.type().scale())
                .min()
                .orElseThrow();
    }

    private static Duration offset(SqlExecutor database, Clock clock) throws SQLException {
        return clock.isUtc()
                ? Duration.ZERO
                : Duration.ofMinutes(Math.round(Duration.between(now(database, Clock.UTC), now(database, clock))
                                .toSeconds()
                        / 60.0));
    }

    private static LocalDateTime now(SqlExecutor database, Clock clock) throws SQLException {
        return Moments.of(database.firstRow(DatabaseClock.query(database.dialect(), clock))
                .get(0));
    }
}
