/** How patterns and procedures are called. */
@NullMarked
package io.dlproxy.rewriter.signature;

import org.jspecify.annotations.NullMarked;
