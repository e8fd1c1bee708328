/** Logging and dynamic proxies. */
@NullMarked
package io.dlproxy.runtime.support;

import org.jspecify.annotations.NullMarked;
