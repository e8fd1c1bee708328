package io.dlproxy.rewriter.dialect;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import java.util.Optional;

/** How an engine joins spans of time. */
public interface SpanJoins {
    /** The later of two timestamps, of which the second may be NULL and is then passed over. */
    default Expr later(Expr a, Expr b) {
        return when(lt(a, b), b, a);
    }

    /** The earlier of two timestamps. A NULL is passed over. */
    default Expr earlier(Expr a, Expr b) {
        return when(or(isNull(a), lt(b, a)), b, a);
    }

    /** Whether two spans share a moment and the first {@code counts}, in a form that the engine can join by. An open end is NULL. */
    default Expr overlap(Expr counts, Expr from, Expr to, Expr otherFrom, Expr otherTo) {
        return and(or(isNull(otherTo), lt(from, otherTo)), or(isNull(to), lt(otherFrom, to)), counts);
    }

    /**
     * A condition that every row meets whose {@code value} is not NULL, and that the planner expects next to none to meet.
     * In an outer join, it says that each row finds one partner at most.
     */
    default Expr rare(Expr value) {
        return Exprs.TRUE;
    }

    /** A binary search for the spans that overlap one. */
    interface SpanSearch {
        /**
         * Multiplies a row that {@code counts}, with one start each of the spans that it overlaps, or keeps it with a NULL.
         * {@code starts} is the sorted array of the starts of spans that leave no gap, or NULL.
         */
        Expr overlapping(Expr counts, Expr starts, Expr from, Expr to);

        /** A condition that every row with a start meets, and that keeps the planner's estimate from growing with each search. */
        Expr discount(Expr from);
    }

    /** Whether a derived table can work out spans once and read them several times, which takes a WITH inside it. */
    default boolean sharesSpans() {
        return false;
    }

    /** After how many references it pays to store the rows so far. */
    default int joinsInOneStep() {
        return Integer.MAX_VALUE;
    }

    /** Present if the engine can search an array. */
    default Optional<SpanSearch> spanSearch() {
        return Optional.empty();
    }
}
