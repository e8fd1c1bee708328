/** The {@code -javaagent}, which rewrites SQL text inside Microsoft's driver and wraps nothing. */
@NullMarked
package io.dlproxy.agent;

import org.jspecify.annotations.NullMarked;
