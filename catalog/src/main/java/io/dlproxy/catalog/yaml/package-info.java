/** Reads the catalog file. */
@NullMarked
package io.dlproxy.catalog.yaml;

import org.jspecify.annotations.NullMarked;
