/** The procedures, each defined once as a list of steps in SQL. */
@NullMarked
package io.dlproxy.rewriter.load;

import org.jspecify.annotations.NullMarked;
