package io.dlproxy.rewriter.rule;

import static io.dlproxy.rewriter.algebra.Exprs.eq;

import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.plan.LatestRow;
import io.dlproxy.rewriter.plan.PsaScan;
import java.util.List;

/** {@code SELECT latest.* FROM (the distinct keys) CROSS APPLY (SELECT TOP 1 * FROM psa WHERE key ORDER BY inscribed DESC) latest}. */
final class LatestRowByLookup extends LatestRowRule {
    static final String DESCRIPTION = "a lookup for each key, as an index starts with the key";

    LatestRowByLookup() {
        super(Dialect.LatestRowStrategy.SEEK);
    }

    @Override
    Rel plan(LatestRow latest, List<Input> inputs) {
        PsaScan all = latest.read(inputs);
        PsaScan stored = new PsaScan(latest.planner(), latest.psa());
        Rel keys = all.row.rel().groupBy(all.key()).sortedBy(all.key()).as("keys");
        Rel rows = latest.wantedKeys(keys, all.key(), inputs)
                .lateral(
                        false,
                        () -> stored.latestWhere(
                                eq(stored.key(), all.key()), latest.visible().apply(stored)));
        return new LatestRow.Rows(rows, stored, all.key()).output();
    }

    @Override
    String describe(LatestRow latest, LatestRowCosts costs) {
        return DESCRIPTION;
    }
}
