package io.dlproxy.rewriter.algebra;

import java.util.List;

/**
 * A logical operator of dlproxy's own, such as each key's latest row. It says what it gives by its plain plan, and rules
 * may replace it by a faster one. It treats each key by itself, so a filter on the key may be pushed into its inputs.
 */
public interface Operator {
    /** The plan that is right on every engine. Its columns are the operator's, by position. */
    Rel plain(List<Input> inputs);

    /** The positions of the key among its columns. */
    List<Integer> key();

    /** What equals the key in that input; nothing if the input is keyed otherwise. */
    List<? extends Expr> keyOf(int input, TableScan rows);

    /** The sets of positions in which no two of its rows agree. */
    default List<List<Integer>> uniqueKeys() {
        return List.of();
    }

    /** Its name and what it works on, for a plan's text. */
    String describe();
}
