/** The virtual objects, each defined in one file and listed in {@link io.dlproxy.rewriter.pattern.Patterns}. */
@NullMarked
package io.dlproxy.rewriter.pattern;

import org.jspecify.annotations.NullMarked;
