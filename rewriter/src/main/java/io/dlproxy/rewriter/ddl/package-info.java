/** Derives the tables that a catalog names from their sources: creates the missing ones, and alters the others. */
@NullMarked
package io.dlproxy.rewriter.ddl;

import org.jspecify.annotations.NullMarked;
