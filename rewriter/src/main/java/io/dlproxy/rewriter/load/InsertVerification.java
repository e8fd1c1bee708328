package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.lt;

import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Makes sure that rows which a load deletes from one table have arrived in the other. */
public record InsertVerification(ScriptBuilder steps, Table target) {
    /** Adds the steps of {@code insert}, which is to write these rows. Only a table that could discard any is counted. */
    public void expect(Rel rows, Runnable insert) throws SQLException {
        Optional<String> discards = steps.preconditions.discardsInserts(target);
        if (discards.isPresent()
                && !steps.binder.definitions().texts(discards.get()).isEmpty()) {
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
        RowCount before = stored();
        RowCount added = RowCount.of(rows, "added");
        Field sum = Field.of("total", infix(before.value(), " + ", added.value()));
        Table staged = steps.stage(
                "expected",
                before.rel().join(added.rel()).select(List.of(sum)),
                List.of(ScriptBuilder.intColumn("total")));
        insert.run();
        TableScan expected = steps.read(staged, "expected");
        RowCount after = stored();
        steps.refuse.any(
                ErrorCode.UNSAFE_TABLE,
                expected.rel()
                        .join(after.rel())
                        .where(lt(after.value(), expected.get(staged.columns().get(0)))),
                "a trigger, rule or index of " + target.name()
                        + " discarded rows that the load deletes elsewhere. Have it keep every row.");
    }

    private RowCount stored() {
        return RowCount.of(steps.read(target, "target").rel(), "stored");
    }
}
