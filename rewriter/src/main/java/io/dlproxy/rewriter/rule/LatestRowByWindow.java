package io.dlproxy.rewriter.rule;

import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.plan.LatestRow;
import java.util.List;

/** Numbers each key's rows, which is the plain plan. */
final class LatestRowByWindow extends LatestRowRule {
    LatestRowByWindow() {
        super(Dialect.LatestRowStrategy.WINDOW);
    }

    @Override
    Rel plan(LatestRow latest, List<Input> inputs) {
        return latest.plain(inputs);
    }

    @Override
    String describe(LatestRow latest, LatestRowCosts costs) {
        return "a window over all rows, as " + (latest.wholeKeys() ? costs.whyNoLookup() : "its timeline may be NULL");
    }
}
