/** SQL Server 2016 and later. */
@NullMarked
package io.dlproxy.rewriter.dialect.sqlserver;

import org.jspecify.annotations.NullMarked;
