package io.dlproxy.rewriter.dialect.duckdb;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.sql;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.dialect.StandardCasts;

final class DuckDbCasts extends StandardCasts {

    DuckDbCasts() {
        super(new DuckDbStrings());
    }

    /** TRY_CAST alone misses some overflows, and reads no date without its hyphens. */
    @Override
    public Expr tryCast(Expr value, ColumnType from, ColumnType to) {
        Expr readable = from.kind() == Kind.TEXT && to.kind().isMoment()
                ? sql("regexp_replace(", value, ", '^([0-9]{4})([0-9]{2})([0-9]{2})', '\\1-\\2-\\3')")
                : value;
        return sql(
                "TRY(",
                from.isRelated(to)
                        ? exactCast(value, from, to)
                        : sql("TRY_CAST(", readable, " AS " + to.declaration() + ")"),
                ")");
    }

    @Override
    public Expr exactCast(Expr value, ColumnType from, ColumnType to) {
        // Timestamps of other precisions convert only by way of the plain one.
        boolean bothRare = from.name().startsWith("timestamp_") && to.name().startsWith("timestamp_");
        // A float is scaled to a decimal in its own few digits.
        boolean scalesFloat = from.name().equals("float") && to.kind() == Kind.DECIMAL;
        return super.exactCast(
                bothRare ? cast(value, "timestamp") : scalesFloat ? cast(value, "double") : value, from, to);
    }
}
