/** Prints a plan as one readable SELECT. */
@NullMarked
package io.dlproxy.rewriter.print;

import org.jspecify.annotations.NullMarked;
