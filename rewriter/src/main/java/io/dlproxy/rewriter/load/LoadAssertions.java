package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.step.Step;
import java.math.BigDecimal;
import java.util.List;

/** The steps that refuse a load. */
public record LoadAssertions(ScriptBuilder steps) {
    /** Refuses the load if the relation has a row. The message is made of strings and text expressions. */
    public void any(ErrorCode code, Rel rows, Object... message) {
        any(rows, steps.planner.checks.text(code, message));
    }

    public void any(Rel rows, Expr message) {
        steps.add(new Step.Assert(rows.first(List.of()).as("offending").select(List.of(Field.of("problem", message)))));
    }

    /** Refuses to delete more than a share of the live keys, of which it counts only as many as it must. */
    void massDelete(DataObject object, Table table, Rel deleted, Rel live) {
        String share = BigDecimal.valueOf(object.maxDeleteShare()).toPlainString();
        String divisor =
                BigDecimal.valueOf(Math.max(object.maxDeleteShare(), 1e-6)).toPlainString();
        RowCount deletes = RowCount.of(deleted, "deleted");
        // Without deletes the limit is 0, and no engine starts on the live keys.
        Field enough = Field.of(
                "enough",
                when(
                        eq(deletes.value(), number(0)),
                        number(0),
                        infix(cast(infix(deletes.value(), " / " + divisor), "bigint"), " + 1")));
        RowCount keys = RowCount.of(
                live.select(List.of())
                        .limit(deletes.rel().select(List.of(enough)))
                        .as("live"),
                "live");
        any(
                ErrorCode.MASS_DELETE,
                deletes.rel()
                        .join(keys.rel())
                        .where(not(steps.options.forced()), lt(infix(keys.value(), " * " + share), deletes.value())),
                "this would delete ",
                steps.scalars.strings().text(deletes.value(), ColumnType.INT),
                " of the ",
                steps.scalars.strings().text(keys.value(), ColumnType.INT),
                " live keys in " + table.name()
                        + ", which looks like a partial extract. If it is right, call again with force => true, or raise `maxDeleteShare:`.");
    }
}
