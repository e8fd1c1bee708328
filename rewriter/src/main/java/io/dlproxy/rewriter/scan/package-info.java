/** Finds virtual objects and parameters in SQL, without parsing or reprinting the rest. */
@NullMarked
package io.dlproxy.rewriter.scan;

import org.jspecify.annotations.NullMarked;
