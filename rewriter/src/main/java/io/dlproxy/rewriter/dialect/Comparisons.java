package io.dlproxy.rewriter.dialect;

import static io.dlproxy.rewriter.algebra.Exprs.predicate;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import java.util.List;

/** Null-safe comparisons that see every difference, whatever a column's collation ignores. */
public interface Comparisons {

    /** The value in a form that ORDER BY, LAG and {@link #anyDiffers} accept. */
    Expr comparable(Expr value, ColumnType type);

    /** Whether any pair is distinct, as by IS DISTINCT FROM under a binary collation. */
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

    /** The operands in the form that LAG fetches fastest. Some of those differ if any of these does. */
    default List<Operand> packedForLag(List<Operand> operands) {
        return operands;
    }

    /** Null-safe equality, in a form that a hash join can use. */
    default Expr notDistinct(Expr a, Expr b) {
        return predicate(a, " IS NOT DISTINCT FROM ", b);
    }

    /** A sargable predicate that {@code key = value} implies, where an implicit conversion keeps that from seeking. */
    default Expr sargableFilter(Expr key, ColumnType type, Expr value) {
        return Exprs.TRUE;
    }
}
