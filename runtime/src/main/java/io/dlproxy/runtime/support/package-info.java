/** Logging, dynamic proxies, and metadata queries over JDBC. */
@NullMarked
package io.dlproxy.runtime.support;

import org.jspecify.annotations.NullMarked;
