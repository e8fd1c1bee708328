package io.dlproxy.rewriter.dialect.postgres;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.sql;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.dialect.StandardStrings;
import org.jspecify.annotations.Nullable;

final class PostgresStrings extends StandardStrings {

    PostgresStrings() {
        super(new PostgresDateTimes());
    }

    @Override
    public Expr text(Expr value, ColumnType type) {
        return super.text(
                type.name().equals("money") ? cast(value, "numeric") : value, type); // money's text is the locale's
    }

    @Override
    public Expr collate(Expr text, @Nullable String collation) {
        return collation == null ? text : infix(text, " COLLATE " + collation);
    }

    /**
     * PostgreSQL's planner takes a unique column for unique in any collation, and would stop a join at its first
     * match. Concatenating an empty string hides the column from it.
     */
    @Override
    public Expr recollate(Expr text, ColumnType type) {
        return collate(cast(infix(text, " || ''"), type.declaration()), type.collation());
    }

    @Override
    protected Expr binaryCollated(Expr value, ColumnType type) {
        boolean plain = type.name().equals("text") || type.name().equals("varchar");
        return collate(plain ? value : cast(value, "text"), "\"C\"");
    }

    /** A plain cast follows the session's DateStyle, and JSON does not. */
    @Override
    protected Expr isoText(Expr moment) {
        return sql("translate(CAST(to_json(", moment, ") AS text), 'T\"', ' ')");
    }

    @Override
    protected boolean nestsInstants(ColumnType type) {
        return type.name().matches("_timestamptz|_?tstz(multi)?range");
    }

    /** These types quote each finite timestamp, and nothing else but the ranges in an array. */
    @Override
    protected Expr withInstantsAsText(Expr value, ColumnType type) {
        Expr instant = dateTimes.toLocal(cast(sql("part[1]"), "timestamptz"), Clock.UTC);
        return sql(
                "(SELECT string_agg(COALESCE(regexp_replace(",
                isoText(instant),
                ", '( BC)?$', '+00\\1') || part[2], part[3]), '' ORDER BY n) FROM regexp_matches(",
                cast(value, "text"),
                ", '(?<=\")([[:alnum:]][^\"\\\\,]*:[^\"\\\\,]*)(\\\\?\")|(.)', 'g') WITH ORDINALITY AS parts (part, n))");
    }

    @Override
    public Expr hex(Expr bytes, int length) {
        return sql("upper(encode(", bytes, ", 'hex'))");
    }
}
