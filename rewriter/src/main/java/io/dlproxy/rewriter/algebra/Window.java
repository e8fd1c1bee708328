package io.dlproxy.rewriter.algebra;

import com.google.common.collect.ImmutableList;
import java.util.List;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Rows in partitions and in order, and the functions over them. */
public record Window(List<? extends Expr> partition, List<Order> order) {
    public Expr rowNumber() {
        return over(SqlStdOperatorTable.ROW_NUMBER, List.of(), RexWindowBounds.CURRENT_ROW);
    }

    public Expr rank() {
        return over(SqlStdOperatorTable.RANK, List.of(), RexWindowBounds.CURRENT_ROW);
    }

    public Expr previous(Expr value) {
        return over(SqlStdOperatorTable.LAG, List.of(value), RexWindowBounds.CURRENT_ROW);
    }

    public Expr next(Expr value) {
        return over(SqlStdOperatorTable.LEAD, List.of(value), RexWindowBounds.CURRENT_ROW);
    }

    /** The value so many rows further on. */
    public Expr next(Expr value, int rows) {
        return over(SqlStdOperatorTable.LEAD, List.of(value, Exprs.number(rows)), RexWindowBounds.CURRENT_ROW);
    }

    /** The least value among all the rows before this one. */
    public Expr leastBefore(Expr value) {
        return scope -> over(
                        SqlStdOperatorTable.MIN,
                        List.of(value),
                        RexWindowBounds.preceding(Exprs.number(1).in(scope)))
                .in(scope);
    }

    private Expr over(SqlAggFunction function, List<Expr> arguments, RexWindowBound last) {
        return scope -> Algebra.REX.makeOver(
                Algebra.ANY,
                function,
                scope.resolve(arguments),
                scope.resolve(partition),
                order.stream().map(step -> step.inWindow(scope)).collect(ImmutableList.toImmutableList()),
                RexWindowBounds.UNBOUNDED_PRECEDING,
                last,
                /* rows= */ true,
                /* allowPartial= */ true,
                /* nullWhenCountZero= */ false,
                /* distinct= */ false,
                /* ignoreNulls= */ false);
    }
}
