package io.dlproxy.rewriter.load;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.Scalars;
import io.dlproxy.rewriter.plan.PlanBuilder;
import java.util.List;

/** Asks the database for the time. */
public final class DatabaseClock {
    private DatabaseClock() {}

    /** A query for what the clock shows, as text. */
    public static String query(Dialect dialect, Clock clock) {
        PlanBuilder planner = new PlanBuilder(dialect);
        Scalars scalars = planner.scalars;
        Expr text = scalars.strings()
                .text(scalars.dateTimes().statementTime(clock), scalars.types().widest(ColumnType.Kind.TIMESTAMP, 0));

        Rel row =
                planner.algebra.integers("(SELECT 1 AS one)", "once", "one").select(List.of(Field.of("moment", text)));
        return "SELECT * FROM " + new LoadSql(dialect).of(row) + " AS clock";
    }
}
