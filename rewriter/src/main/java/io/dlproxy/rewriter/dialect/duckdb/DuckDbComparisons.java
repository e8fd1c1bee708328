package io.dlproxy.rewriter.dialect.duckdb;

import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.sql;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.dialect.StandardComparisons;
import io.dlproxy.rewriter.dialect.Types;

final class DuckDbComparisons extends StandardComparisons {
    private final Types types = new DuckDbTypes();

    DuckDbComparisons() {
        super(new DuckDbStrings());
    }

    @Override
    public Expr comparable(Expr value, ColumnType type) {
        Expr text = super.comparable(value, type);
        if (!types.hasAmbiguousText(type)) {
            return text;
        }
        return infix(
                text,
                " || ",
                type.name().equals("variant") ? sql("variant_typeof(", value, ")") : sql("to_json(", value, ")"));
    }
}
