/** Runs SQL of our own under a timeout, and cancels it. */
@NullMarked
package io.dlproxy.runtime.execute;

import org.jspecify.annotations.NullMarked;
