package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.value.Conversion;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Finds the values that their columns cannot store.
 *
 * @param followsSource whether {@code ddl} widens the table's columns
 */
public record ValueAssertions(ScriptBuilder steps, boolean followsSource) {
    /** Refuses the load if a value would be cut, rounded or lost on its way into the table. {@code row} names its row. */
    public void refuse(
            Rel rows,
            Table target,
            List<Conversion> conversions,
            Function<Column, Expr> values,
            boolean nullsToo,
            List<Object> row) {
        List<Expr> failures = new ArrayList<>();
        List<Expr> arms = new ArrayList<>();
        for (Conversion conversion : conversions) {
            Column column = conversion.stored();
            Expr value = values.apply(conversion.source());
            String place = target.name() + "." + column.name();
            if (nullsToo && !column.nullable() && conversion.source().nullable()) {
                failures.add(isNull(value));
                arms.addAll(List.of(
                        isNull(value),
                        steps.planner.checks.text(
                                ErrorCode.INVALID_VALUE,
                                "a row has no value for " + place + ", which is NOT NULL",
                                row,
                                ". Allow NULL there, or correct the row.")));
            }
            if (conversion.mayLoseData()) {
                failures.add(conversion.losesData(value));
                arms.addAll(List.of(
                        conversion.losesData(value),
                        steps.planner.checks.text(
                                ErrorCode.INVALID_VALUE,
                                "the value ",
                                sql(
                                        "LEFT(",
                                        steps.scalars
                                                .strings()
                                                .text(value, conversion.source().type()),
                                        ", 100)"),
                                " does not fit " + place + " " + column.type().declaration(),
                                row,
                                ". Widen the column"
                                        + (followsSource
                                                ? " (`dlproxy ddl --apply` does, if its source's is wider)"
                                                : "")
                                        + ", or correct the value.")));
            }
        }
        if (!failures.isEmpty()) {
            arms.add(Exprs.NULL);
            steps.refuse.any(rows.where(or(failures)), when(arms));
        }
    }
}
