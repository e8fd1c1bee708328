package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.value.Conversion;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The steps that refuse a load. */
record Refusals(Steps steps) {
    /** Refuses the load if the relation has a row. The message is made of strings and text expressions. */
    void any(Rel rows, Object... message) {
        any(rows, steps.planner.checks.text(message));
    }

    private void any(Rel rows, Expr message) {
        steps.add(new Step.Check(
                steps.select(rows.first(List.of()).as("offending").select(List.of(Field.of("problem", message))))));
    }

    /** Refuses the load if a value would be cut, rounded or lost on its way into the table. */
    void misfits(
            Rel rows, Table target, List<Conversion> conversions, Function<Column, Expr> values, boolean nullsToo) {
        List<Expr> misfits = new ArrayList<>();
        List<Expr> arms = new ArrayList<>();
        for (Conversion conversion : conversions) {
            Column column = conversion.stored();
            Expr value = values.apply(conversion.source());
            String place = target.name() + "." + column.name();
            if (nullsToo && !column.nullable() && conversion.source().nullable()) {
                misfits.add(isNull(value));
                arms.addAll(List.of(
                        isNull(value),
                        steps.planner.checks.text("a row has no value for " + place
                                + ", which is NOT NULL. Allow NULL there, or correct the row.")));
            }
            if (conversion.mayLose()) {
                misfits.add(conversion.misfits(value));
                arms.addAll(List.of(
                        conversion.misfits(value),
                        steps.planner.checks.text(
                                "the value ",
                                sql(
                                        "LEFT(",
                                        steps.scalars.text(
                                                value, conversion.source().type()),
                                        ", 100)"),
                                " does not fit " + place + " " + column.type().declaration()
                                        + ". Widen the column, or correct the value.")));
            }
        }
        if (!misfits.isEmpty()) {
            arms.add(Exprs.NULL);
            any(rows.where(or(misfits)), when(arms));
        }
    }

    /** Refuses to delete more than a share of the live keys, of which it counts only as many as it must. */
    void massDelete(DataObject object, Options options, Table table, Rel deleted, Rel live) {
        String share = BigDecimal.valueOf(object.maxDeleteShare()).toPlainString();
        String deletes = "(SELECT COUNT(*) FROM " + steps.derived(deleted.select(List.of())) + " AS deleted)";
        String enough = "(CAST(" + deletes + " / "
                + BigDecimal.valueOf(Math.max(object.maxDeleteShare(), 1e-6)).toPlainString() + " AS bigint) + 1)";
        String some = "SELECT " + (steps.syntax.hasTop() ? "TOP " + enough + " " : "") + "1 AS one FROM "
                + steps.derived(live.select(List.of())) + " AS live"
                + (steps.syntax.hasTop() ? "" : " LIMIT " + enough);
        Rel counts = steps.planner.algebra.integers(
                "(SELECT " + deletes + " AS deleted, COUNT(*) AS live FROM (" + some + ") AS counted)",
                "counts",
                "deleted",
                "live");
        List<Field> both = counts.fields();
        any(
                counts.where(not(options.forced()), lt(infix(both.get(1), " * " + share), both.get(0))),
                "this would delete ",
                steps.scalars.text(both.get(0), ColumnType.INT),
                " of the ",
                steps.scalars.text(both.get(1), ColumnType.INT),
                " live keys in " + table.name()
                        + ", which looks like a partial extract. If it is right, call again with force => true, or raise `maxDeleteShare:`.");
    }
}
