/** DuckDB. */
@NullMarked
package io.dlproxy.rewriter.dialect.duckdb;

import org.jspecify.annotations.NullMarked;
