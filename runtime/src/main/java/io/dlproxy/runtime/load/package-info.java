/** Runs the steps of a load in a transaction. */
@NullMarked
package io.dlproxy.runtime.load;

import org.jspecify.annotations.NullMarked;
