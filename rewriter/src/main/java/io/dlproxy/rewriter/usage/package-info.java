/** Finds the columns and filters that a statement applies to each virtual object. */
@NullMarked
package io.dlproxy.rewriter.usage;

import org.jspecify.annotations.NullMarked;
