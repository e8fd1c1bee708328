/** One definition for each procedure, their registry, and how a statement calls one. */
@NullMarked
package io.dlproxy.rewriter.procedure;

import org.jspecify.annotations.NullMarked;
