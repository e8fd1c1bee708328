/** How single values are converted, compared, hashed and checked, for all patterns and engines. */
@NullMarked
package io.dlproxy.rewriter.value;

import org.jspecify.annotations.NullMarked;
