package io.dlproxy.rewriter.load;

import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Rel;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Makes sure that rows which a load deletes from one table have arrived in the other. */
record Arrivals(Steps steps, Table target) {
    /** Adds the steps of {@code insert}, which is to write these rows. Only a table that could discard any is counted. */
    void expect(Rel rows, Runnable insert) throws SQLException {
        Optional<String> discards = steps.preconditions.discardsInserts(target);
        if (discards.isPresent() && !steps.definitions.texts(discards.get()).isEmpty()) {
            count(rows, insert);
            return;
        }
        if (discards.isPresent() && steps.stored) {
            steps.refuse.any(
                    ErrorCode.STALE_PLAN,
                    steps.planner.algebra.integers("(" + discards.get() + ")", "discards", "one"),
                    target.name() + " has a new trigger, rule or index that could discard rows, so export again."
                            + " Run `dlproxy export --apply`.");
        }
        insert.run();
    }

    private void count(Rel rows, Runnable insert) {
        String stored = "(SELECT COUNT(*) FROM " + steps.name(target) + ")";
        String added = "(SELECT COUNT(*) FROM " + steps.derived(rows.select(List.of())) + " AS added)";
        Table expected = steps.stage(
                "expected",
                steps.planner.algebra.integers("(SELECT " + stored + " + " + added + " AS total)", "sums", "total"),
                List.of(Steps.intColumn("total")));
        insert.run();
        steps.refuse.any(
                ErrorCode.UNSAFE_TABLE,
                steps.planner.algebra.integers(
                        "(SELECT total FROM " + steps.name(expected) + " WHERE total > " + stored + ")",
                        "missing",
                        "total"),
                "a trigger, rule or index of " + target.name()
                        + " discarded rows that the load deletes elsewhere. Have it keep every row.");
    }
}
