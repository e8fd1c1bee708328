package io.dlproxy.rewriter.dialect.sqlserver;

import static io.dlproxy.rewriter.algebra.Exprs.cast;

import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.dialect.FailingCast;

/** SQL Server allows THROW in no query, but a failed conversion to int, error 245, quotes its value. */
final class SqlServerErrors extends FailingCast {
    /** Past 4,000 characters the conversion error would no longer quote the message. */
    @Override
    public Expr raiseIf(Expr condition, Expr message) {
        return super.raiseIf(condition, cast(message, "nvarchar(1000)"));
    }
}
