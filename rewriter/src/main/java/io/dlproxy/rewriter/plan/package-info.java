/** The relational operators that patterns and loads are built from. */
@NullMarked
package io.dlproxy.rewriter.plan;

import org.jspecify.annotations.NullMarked;
