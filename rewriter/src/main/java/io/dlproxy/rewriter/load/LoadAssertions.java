package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.not;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import java.math.BigDecimal;
import java.util.List;

/** The steps that refuse a load. */
record LoadAssertions(Steps steps) {
    /** Refuses the load if the relation has a row. The message is made of strings and text expressions. */
    void any(ErrorCode code, Rel rows, Object... message) {
        any(rows, steps.planner.checks.text(code, message));
    }

    void any(Rel rows, Expr message) {
        steps.add(new Step.Check(
                steps.select(rows.first(List.of()).as("offending").select(List.of(Field.of("problem", message))))));
    }

    /** Refuses to delete more than a share of the live keys, of which it counts only as many as it must. */
    void massDelete(DataObject object, Options options, Table table, Rel deleted, Rel live) {
        String share = BigDecimal.valueOf(object.maxDeleteShare()).toPlainString();
        String fromDeleted = " FROM " + steps.derived(deleted.select(List.of())) + " AS deleted)";
        String deletes = "(SELECT COUNT(*)" + fromDeleted;
        // Without deletes the limit is 0, and no engine starts on the live keys.
        String enough = "(SELECT CASE WHEN COUNT(*) = 0 THEN 0 ELSE CAST(COUNT(*) / "
                + BigDecimal.valueOf(Math.max(object.maxDeleteShare(), 1e-6)).toPlainString() + " AS bigint) + 1 END"
                + fromDeleted;
        String some = "SELECT " + (steps.syntax.hasTop() ? "TOP (" + enough + ") " : "") + "1 AS one FROM "
                + steps.derived(live.select(List.of())) + " AS live"
                + (steps.syntax.hasTop() ? "" : " LIMIT " + enough);
        Rel counts = steps.planner.algebra.integers(
                "(SELECT " + deletes + " AS deleted, COUNT(*) AS live FROM (" + some + ") AS counted)",
                "counts",
                "deleted",
                "live");
        List<Field> both = counts.fields();
        any(
                ErrorCode.MASS_DELETE,
                counts.where(not(options.forced()), lt(infix(both.get(1), " * " + share), both.get(0))),
                "this would delete ",
                steps.scalars.text(both.get(0), ColumnType.INT),
                " of the ",
                steps.scalars.text(both.get(1), ColumnType.INT),
                " live keys in " + table.name()
                        + ", which looks like a partial extract. If it is right, call again with force => true, or raise `maxDeleteShare:`.");
    }
}
