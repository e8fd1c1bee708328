/** Whatever differs by engine. Each engine has a package of its own, found through {@code ServiceLoader}. */
@NullMarked
package io.dlproxy.rewriter.dialect;

import org.jspecify.annotations.NullMarked;
