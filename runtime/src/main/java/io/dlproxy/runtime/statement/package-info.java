/** Prepared statements whose SQL was rewritten, as both the driver and the agent need them. */
@NullMarked
package io.dlproxy.runtime.statement;

import org.jspecify.annotations.NullMarked;
