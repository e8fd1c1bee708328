package io.dlproxy.rewriter.dialect.duckdb;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.dialect.StandardStrings;
import io.dlproxy.rewriter.dialect.StandardSyntax;
import io.dlproxy.rewriter.dialect.Types;
import org.jspecify.annotations.Nullable;

final class DuckDbStrings extends StandardStrings {

    private final Types types = new DuckDbTypes();

    DuckDbStrings() {
        super(new DuckDbDateTimes());
    }

    @Override
    public Expr collate(Expr text, @Nullable String collation) {
        return infix(text, " COLLATE " + new StandardSyntax().quote(collation == null ? "binary" : collation));
    }

    @Override
    protected Expr binaryCollated(Expr value, ColumnType type) {
        return collate(type.kind() == Kind.TEXT ? value : cast(value, "text"), null);
    }

    @Override
    protected boolean nestsInstants(ColumnType type) {
        return type.kind() == Kind.OTHER && type.declaration().contains(NestedInstants.INSTANT);
    }

    @Override
    protected Expr withInstantsAsText(Expr value, ColumnType type) {
        return new NestedInstants(instant -> when(
                        Exprs.predicate("isfinite(", instant, ")"),
                        text(instant, types.widest(Kind.TIMESTAMP_TZ, 0)),
                        cast(instant, "text")))
                .replace(value, type.declaration());
    }

    @Override
    public Expr hex(Expr bytes, int length) {
        return sql("hex(", bytes, ")");
    }
}
