/** Writes results as a table, CSV or JSON, a row at a time. */
@NullMarked
package io.dlproxy.cli.output;

import org.jspecify.annotations.NullMarked;
