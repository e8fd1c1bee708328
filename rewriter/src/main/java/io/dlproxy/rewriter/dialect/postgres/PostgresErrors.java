package io.dlproxy.rewriter.dialect.postgres;

import io.dlproxy.rewriter.dialect.FailingCast;

/** PostgreSQL has RAISE only in PL/pgSQL, but its casts are strict and quote the whole value. */
final class PostgresErrors extends FailingCast {}
