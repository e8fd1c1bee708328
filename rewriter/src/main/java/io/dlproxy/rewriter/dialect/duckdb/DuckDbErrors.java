package io.dlproxy.rewriter.dialect.duckdb;

import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.dialect.Errors;

/** DuckDB's {@code error()} is volatile, so the optimizer never evaluates it ahead of its CASE. */
final class DuckDbErrors implements Errors {
    @Override
    public Expr raiseIf(Expr condition, Expr message) {
        return when(condition, raise(message), number(0));
    }

    @Override
    public String raiseIf(String condition, String message) {
        return "CASE WHEN " + condition + " THEN error(" + message + ") ELSE 0 END";
    }

    @Override
    public Expr raise(Expr message) {
        return sql("error(", message, ")");
    }
}
