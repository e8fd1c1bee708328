/** The Java API for loads, which starts at {@link io.dlproxy.runtime.Loader}. The packages below it are internal. */
@NullMarked
package io.dlproxy.runtime;

import org.jspecify.annotations.NullMarked;
