package io.dlproxy.rewriter.dialect;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.separated;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.string;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.algebra.Expr;
import java.util.List;

/** The string functions that PostgreSQL and the engines modelled on it share. */
public abstract class StandardStrings implements Strings {
    protected final DateTimes dateTimes;

    protected StandardStrings(DateTimes dateTimes) {
        this.dateTimes = dateTimes;
    }

    @Override
    public Expr text(Expr value, ColumnType type) {
        return switch (type.kind()) {
            case BINARY -> hex(value, type.size());
            case TIMESTAMP_TZ -> infix(isoText(dateTimes.timestamp(value, type)), " || ", string("+00"));
            case DATE, TIMESTAMP -> isoText(value);
            case TEXT, OTHER -> binaryCollated(nestsInstants(type) ? withInstantsAsText(value, type) : value, type);
            default -> cast(value, "text");
        };
    }

    /** The value as the engine's plain string type, in its binary collation. */
    protected abstract Expr binaryCollated(Expr value, ColumnType type);

    /** Whether the type nests timestamps with a zone, which a cast to text shows in the session's zone. */
    protected abstract boolean nestsInstants(ColumnType type);

    /** A value that has the text which this one has in UTC. */
    protected abstract Expr withInstantsAsText(Expr value, ColumnType type);

    /** A date or timestamp in ISO 8601, with a blank before its time. */
    protected Expr isoText(Expr moment) {
        return cast(moment, "text");
    }

    @Override
    public Expr concat(List<Expr> texts, long length) {
        return infix(separated(" || ", texts));
    }

    @Override
    public Expr length(Expr text) {
        return sql("length(", text, ")");
    }
}
