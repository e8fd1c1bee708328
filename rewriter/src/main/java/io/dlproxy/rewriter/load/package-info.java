/** The parts from which procedures build their steps. */
@NullMarked
package io.dlproxy.rewriter.load;

import org.jspecify.annotations.NullMarked;
