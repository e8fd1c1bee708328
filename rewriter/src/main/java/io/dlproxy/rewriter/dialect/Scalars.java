package io.dlproxy.rewriter.dialect;

/** An engine's types and scalar functions, by job. */
public record Scalars(
        Types types,
        Casts casts,
        Comparisons comparisons,
        Strings strings,
        DateTimes dateTimes,
        Hashes hashes,
        Errors errors,
        SpanJoins spanJoins) {}
