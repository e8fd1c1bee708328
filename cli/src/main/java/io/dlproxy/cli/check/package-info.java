/** Holds a catalog, or the draft of one, against the tables and rows of a database. */
@NullMarked
package io.dlproxy.cli.check;

import org.jspecify.annotations.NullMarked;
