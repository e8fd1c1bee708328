/** Derives the tables that a catalog names, and the database lacks, from those that exist. */
@NullMarked
package io.dlproxy.cli.ddl;

import org.jspecify.annotations.NullMarked;
