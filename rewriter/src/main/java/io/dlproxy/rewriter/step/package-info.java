/** The steps of a load, as data that holds plans. */
@NullMarked
package io.dlproxy.rewriter.step;

import org.jspecify.annotations.NullMarked;
