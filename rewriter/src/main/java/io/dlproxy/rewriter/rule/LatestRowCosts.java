package io.dlproxy.rewriter.rule;

import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.Dialect.LatestRowStrategy;

/** Which way to a PSA's latest rows is the cheapest, given the engine, the indexes and the statistics. */
record LatestRowCosts(Dialect dialect, Psa psa, Input rows) {
    /** A lookup takes as long as passing over this many rows. */
    private static final double ROWS_PER_LOOKUP = 4;

    /** Lookups pay sooner for spans, as a pass would work out every row's end. */
    private static final double SPANS_PER_LOOKUP = 2.5;

    /** {@code seeks} says whether an index on the key could find the rows in question. */
    LatestRowStrategy cheapest(boolean seeks) {
        return cheapest(seeks, ROWS_PER_LOOKUP);
    }

    LatestRowStrategy cheapestForSpans() {
        return cheapest(findsEveryKey(), SPANS_PER_LOOKUP);
    }

    /** No lookup finds a NULL. */
    boolean findsEveryKey() {
        return psa.key().stream().noneMatch(Column::nullable);
    }

    String whyNoLookup() {
        if (!psa.table().canSeek(psa.key())) {
            return "no index starts with the key";
        }
        return findsEveryKey()
                ? "its statistics show few rows for each key"
                : "its index cannot find a key that is NULL";
    }

    private LatestRowStrategy cheapest(boolean seeks, double rowsPerLookup) {
        boolean pays = rows.isFiltered() || psa.versionsPerKey().orElse(rowsPerLookup) >= rowsPerLookup;
        return dialect.latestRowStrategy(seeks && pays && psa.table().canSeek(psa.key()));
    }
}
