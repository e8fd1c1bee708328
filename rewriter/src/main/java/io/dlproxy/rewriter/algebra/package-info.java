/** A small vocabulary over Calcite's relational algebra, in which fields are objects and not positions. */
@NullMarked
package io.dlproxy.rewriter.algebra;

import org.jspecify.annotations.NullMarked;
