package io.dlproxy.rewriter.rule;

import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.plan.LatestRow;
import io.dlproxy.rewriter.plan.PsaScan;
import java.util.List;

/** {@code SELECT DISTINCT ON (key) * FROM psa ORDER BY key DESC, inscribed DESC}. */
final class LatestRowByDistinctOn extends LatestRowRule {
    LatestRowByDistinctOn() {
        super(Dialect.LatestRowStrategy.DISTINCT);
    }

    @Override
    Rel plan(LatestRow latest, List<Input> inputs) {
        PsaScan stored = latest.read(inputs);
        // All steps descend, so that an index can be read backwards.
        List<Order> keys =
                stored.key().stream().map(part -> new Order(part, true, false)).toList();
        Rel rows = latest.candidates(stored, inputs)
                .firstOfEach(keys, stored.newestFirst())
                .as("latest");
        return new LatestRow.Rows(rows, stored, stored.key()).output();
    }

    @Override
    String describe(LatestRow latest, LatestRowCosts costs) {
        return "a pass over all rows in order, as " + costs.whyNoLookup();
    }
}
