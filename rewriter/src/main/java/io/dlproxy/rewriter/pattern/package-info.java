/** The patterns, each written once as relational algebra. */
@NullMarked
package io.dlproxy.rewriter.pattern;

import org.jspecify.annotations.NullMarked;
