/** PostgreSQL. */
@NullMarked
package io.dlproxy.rewriter.dialect.postgres;

import org.jspecify.annotations.NullMarked;
