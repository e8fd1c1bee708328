package io.dlproxy.rewriter.dialect.duckdb;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.string;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.dialect.StandardDateTimes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;

final class DuckDbDateTimes extends StandardDateTimes {

    /** AT TIME ZONE is slow, and counts years in the calendar of the process's locale. */
    @Override
    public Expr toLocal(Expr instant, Clock clock) {
        return clock.isUtc() ? sameMicroseconds(instant, "timestamp") : super.toLocal(instant, clock);
    }

    @Override
    public Expr toInstant(Expr timestamp, Clock clock) {
        return clock.isUtc() ? sameMicroseconds(timestamp, "timestamptz") : super.toInstant(timestamp, clock);
    }

    /** An infinite timestamp has no epoch, and is cast instead. */
    private static Expr sameMicroseconds(Expr value, String type) {
        return Exprs.coalesce(sql("make_" + type + "(epoch_us(", value, "))"), cast(value, type));
    }

    /** DuckDB's server is this machine, whose zone a process's TZ or user.timezone would hide. Windows has no such link. */
    @Override
    protected Expr serverZone() {
        try {
            String file = Files.readSymbolicLink(Path.of("/etc/localtime")).toString();
            return string(file.replaceFirst(".*/zoneinfo[^/]*/(posix/)?", ""));
        } catch (IOException noLink) {
            return string(ZoneId.systemDefault().getId());
        }
    }

    @Override
    protected Expr matches(Expr text, String pattern) {
        return Exprs.predicate("regexp_full_match(", text, ", ", string(pattern), ")");
    }
}
