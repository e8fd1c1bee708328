/** Catalog objects bound to their tables: every name resolved to a column. */
@NullMarked
package io.dlproxy.catalog.bound;

import org.jspecify.annotations.NullMarked;
