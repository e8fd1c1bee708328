package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.parameter;
import static io.dlproxy.rewriter.algebra.Exprs.sql;

import io.dlproxy.catalog.DataObject.Interval;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Names;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.lexer.Argument;
import io.dlproxy.rewriter.value.Timestamps;
import java.util.List;

/** Turns a call's arguments into expressions. */
final class Arguments {

    private Arguments() {}

    static Expr moment(Timestamps timestamps, Argument argument) {
        if (argument instanceof Argument.Literal literal) {
            return timestamps.literal(literal.text());
        }
        // The driver binds a moment that has an offset in UTC.
        return timestamps.scalars().moment(late(argument), timestamps.clock(), argument instanceof Argument.Parameter);
    }

    static Changes.Bucket bucket(PlanBuilder planner, Argument argument) {
        if (argument instanceof Argument.Literal literal) {
            return Changes.Bucket.of(
                    planner,
                    Names.find(List.of(Interval.values()), Interval::name, literal.text())
                            .orElseThrow(() -> DlproxyException.ofStatement("there is no interval '" + literal.text()
                                    + "'. Give 'hour', 'day', 'week' or 'month'.")));
        }
        return Changes.Bucket.named(planner, late(argument));
    }

    private static Expr late(Argument argument) {
        return argument instanceof Argument.Parameter mark
                ? parameter(mark.index())
                : sql(((Argument.Variable) argument).name());
    }
}
