package io.dlproxy.rewriter.dialect.sqlserver;

import io.dlproxy.rewriter.dialect.SpanJoins;

final class SqlServerSpanJoins implements SpanJoins {}
