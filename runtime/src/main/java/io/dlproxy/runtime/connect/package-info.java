/** URLs, settings, and connecting through the real driver. */
@NullMarked
package io.dlproxy.runtime.connect;

import org.jspecify.annotations.NullMarked;
