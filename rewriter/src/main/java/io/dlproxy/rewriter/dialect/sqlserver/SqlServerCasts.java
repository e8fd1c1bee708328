package io.dlproxy.rewriter.dialect.sqlserver;

import static io.dlproxy.catalog.table.ColumnType.UNBOUNDED;
import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.dialect.sqlserver.SqlServerTypes.isCoarse;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.dialect.Casts;
import io.dlproxy.rewriter.dialect.Strings;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;

final class SqlServerCasts implements Casts {
    private final Strings strings = new SqlServerStrings();

    @Override
    public Expr tryCast(Expr value, ColumnType from, ColumnType to) {
        if (to.kind() == Kind.TIMESTAMP_TZ && !to.declaration().equals(to.name())) {
            // Only the step to the type can fail, and not that to its scale.
            ColumnType unscaled = new ColumnType(to.kind(), to.name(), to.name(), 0, 7, null);
            return cast(from.kind() == to.kind() ? value : tryCast(value, from, unscaled), to.declaration());
        }
        Expr castable = value;
        if (!convertsDirectly(from, to)) {
            castable = strings.text(value, from);
        } else if (from.name().equals("image")) {
            castable = SqlServerStrings.withoutImage(value, from);
        }
        // TRY_CAST fails on some long texts, where CAST only cuts.
        if (to.kind() == Kind.TEXT || to.kind() == Kind.BINARY) {
            return cast(castable, to.declaration());
        }
        if (from.isRelated(to)
                || from.kind() == Kind.BINARY
                || to.kind() == Kind.OTHER
                || from.name().equals("sql_variant")) {
            return tryCast(castable, to.declaration());
        }
        Expr text = cast(castable, "nvarchar(100)");
        // Only the finest timestamp reads a date alike in every language.
        return tryCast(isCoarse(to) ? tryCast(text, SqlServerDateTimes.TIMESTAMP) : text, to.declaration());
    }

    private static Expr tryCast(Expr value, String type) {
        return sql("TRY_CAST(", value, " AS " + type + ")");
    }

    /** For the other pairs even TRY_CAST may not compile, so they go by way of text. */
    private static boolean convertsDirectly(ColumnType from, ColumnType to) {
        Set<Kind> kinds = EnumSet.of(from.kind(), to.kind());
        if (from.name().equals("sql_variant") || to.name().equals("sql_variant")) {
            return !(from.kind() == Kind.OTHER && to.kind() == Kind.OTHER)
                    && Stream.of(from, to).noneMatch(type -> type.kind() != Kind.OTHER && type.size() == UNBOUNDED);
        }
        return from.isRelated(to)
                || EnumSet.of(Kind.TEXT, Kind.BINARY).containsAll(kinds)
                || (kinds.contains(Kind.BINARY) && (kinds.contains(Kind.INTEGER) || kinds.contains(Kind.UUID)));
    }
}
