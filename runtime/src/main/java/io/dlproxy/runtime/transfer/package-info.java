/** Moves keys between servers. */
@NullMarked
package io.dlproxy.runtime.transfer;

import org.jspecify.annotations.NullMarked;
