package io.dlproxy.rewriter.dialect;

import static io.dlproxy.rewriter.algebra.Exprs.predicate;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import java.util.List;

/** Null-safe comparisons that see every difference, whatever a column's collation ignores. */
public interface Comparisons {

    /** The value in a form that can be sorted, lagged and given to {@link #anyDiffers}. */
    Expr comparable(Expr value, ColumnType type);

    /** Whether any pair differs at all; NULL differs from everything but NULL. */
    Expr anyDiffers(List<Compared> pairs);

    /** Two {@link #comparable} values of one type. With {@code padded}, trailing blanks or zeros mean nothing. */
    record Compared(Expr left, Expr right, ColumnType type, boolean padded, boolean nullable) {
        /** For values that may be NULL even though their columns may not. */
        public Compared orNull() {
            return new Compared(left, right, type, padded, true);
        }
    }

    /** A {@link #comparable} value, with what {@link Compared} needs to know of it. */
    record Operand(Expr value, String name, ColumnType type, boolean padded) {}

    /** The operands in the form that a window fetches fastest from the row before. Some differ there if any differs here. */
    default List<Operand> bundled(List<Operand> operands) {
        return operands;
    }

    /** Equality under which NULL equals NULL, in a form that the engine can hash. */
    default Expr notDistinct(Expr a, Expr b) {
        return predicate(a, " IS NOT DISTINCT FROM ", b);
    }

    /** A condition that follows from {@code key = value}, and that an index on the key serves where it cannot serve that. */
    default Expr mayEqual(Expr key, ColumnType type, Expr value) {
        return Exprs.TRUE;
    }
}
