/** The patterns and loads as real objects of the database, for tools without JDBC. */
@NullMarked
package io.dlproxy.cli.export;

import org.jspecify.annotations.NullMarked;
