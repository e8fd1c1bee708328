package io.dlproxy.rewriter.dialect;

import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.predicate;
import static io.dlproxy.rewriter.algebra.Exprs.sql;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import java.util.List;

/** The comparisons that PostgreSQL and the engines modelled on it share. */
public abstract class StandardComparisons implements Comparisons {
    private final StandardStrings strings;

    protected StandardComparisons(StandardStrings strings) {
        this.strings = strings;
    }

    @Override
    public Expr comparable(Expr value, ColumnType type) {
        return type.kind() == Kind.TEXT || type.kind() == Kind.OTHER ? strings.binaryCollated(value, type) : value;
    }

    @Override
    public Expr anyDiffers(List<Compared> pairs) {
        return or(pairs.stream()
                .map(pair -> predicate(
                        unpadded(pair.left(), pair.padded()),
                        " IS DISTINCT FROM ",
                        unpadded(pair.right(), pair.padded())))
                .toList());
    }

    protected static Expr unpadded(Expr value, boolean padded) {
        return padded ? sql("RTRIM(", value, ")") : value;
    }
}
