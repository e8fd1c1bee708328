package io.dlproxy.rewriter.rule;

import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.plan.LatestRow;
import io.dlproxy.rewriter.plan.PsaScan;
import java.util.List;

/** {@code SELECT psa.* FROM psa JOIN (SELECT key, MAX(inscribed) FROM psa GROUP BY key) USING (key, inscribed)}. */
final class LatestRowByAggregate extends LatestRowRule {
    LatestRowByAggregate() {
        super(Dialect.LatestRowStrategy.AGGREGATE);
    }

    @Override
    Rel plan(LatestRow latest, List<Input> inputs) {
        PsaScan all = latest.read(inputs);
        PsaScan stored = latest.read(inputs);
        Field newest = all.row.get(all.order().get(0));
        LatestRow.AntiJoin antiJoin = latest.antiJoin();
        // Where the query aggregates all keys elsewhere too, so does this, and DuckDB then does that once.
        Rel greatest = antiJoin == null || antiJoin.alone()
                ? latest.candidates(all, inputs).groupBy(all.key(), newest)
                : latest.wantedKeys(
                        all.row
                                .rel()
                                .where(latest.visible().apply(all))
                                .groupBy(all.key(), newest)
                                .as("newest"),
                        all.key(),
                        inputs);
        Rel rows = stored.latestAt(
                greatest.as("newest"), all.key(), newest, latest.visible().apply(stored));
        return new LatestRow.Rows(rows, stored, stored.key()).output();
    }

    @Override
    String describe(LatestRow latest, LatestRowCosts costs) {
        return "a join to each key's greatest timestamp, as " + costs.dialect().productName()
                + " scans faster than it sorts or seeks";
    }
}
