package io.dlproxy.rewriter.plan;

import io.dlproxy.rewriter.algebra.Operator;

/** An operator whose rows are spans of time, and that can leave out those outside a period. */
public interface Timeline extends Operator {
    /** The position of a span's start among its columns. The end, as users see it, is next. */
    int start();

    Period period();

    /** The same, with at least the spans that reach into the period. */
    Timeline during(Period period);
}
