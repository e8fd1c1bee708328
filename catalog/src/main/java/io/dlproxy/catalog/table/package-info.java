/** Table definitions, as the database reports them. */
@NullMarked
package io.dlproxy.catalog.table;

import org.jspecify.annotations.NullMarked;
