/** Text in, text out: replaces each virtual object in a statement with a derived table. */
@NullMarked
package io.dlproxy.rewriter;

import org.jspecify.annotations.NullMarked;
