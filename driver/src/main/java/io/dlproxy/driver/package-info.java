/** Opens connections: settings, URLs and the real driver. */
@NullMarked
package io.dlproxy.driver;

import org.jspecify.annotations.NullMarked;
