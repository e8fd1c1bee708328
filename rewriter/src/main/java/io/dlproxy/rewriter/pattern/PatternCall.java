package io.dlproxy.rewriter.pattern;

import static io.dlproxy.rewriter.algebra.Exprs.parameter;
import static io.dlproxy.rewriter.algebra.Exprs.sql;

import io.dlproxy.catalog.Conventions;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.rewriter.algebra.Algebra;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.lexer.Argument;
import io.dlproxy.rewriter.plan.Changes;
import io.dlproxy.rewriter.plan.PlanBuilder;
import io.dlproxy.rewriter.plan.PointInTime;
import io.dlproxy.rewriter.signature.Parameter;
import io.dlproxy.rewriter.value.Timestamps;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** What a pattern is planned for: an object, and the arguments after it. */
public record PatternCall(
        Algebra algebra, Dialect dialect, Binder binder, DataObject object, List<Argument> arguments) {
    /** The clock of a moment that is given for the PSA. A column that has a zone counts in UTC. */
    public static Conventions.Clock clockOf(Psa psa, Parameter.Type moment) {
        return Timestamps.clockOf(psa, moment == Parameter.Type.VALID_TIME ? psa.timeline() : psa.inscribed());
    }

    Psa psa() throws SQLException {
        return binder.psa(object);
    }

    /** For a plan in the object's clock. */
    PlanBuilder planner() {
        return new PlanBuilder(algebra, dialect, object.conventions().clock());
    }

    /** For a plan in the clock of the timeline, into which all that is joined to it is moved. */
    PlanBuilder timelinePlanner() throws SQLException {
        return new PlanBuilder(algebra, dialect, clockOf(psa(), Parameter.Type.VALID_TIME));
    }

    /** The first argument as a valid time, and the second, if there is one, as a transaction time. */
    PointInTime pointInTime() throws SQLException {
        Timestamps timeline = new Timestamps(dialect.scalars(), clockOf(psa(), Parameter.Type.VALID_TIME));
        Timestamps inscription = new Timestamps(dialect.scalars(), clockOf(psa(), Parameter.Type.TRANSACTION_TIME));
        return new PointInTime(
                moment(timeline, arguments.get(0)),
                inscription,
                arguments.size() > 1 ? moment(inscription, arguments.get(1)) : null);
    }

    /** The first argument as an interval, if there is one. */
    Optional<Changes.Bucket> interval(PlanBuilder planner) {
        return arguments.stream()
                .findFirst()
                .map(argument -> argument instanceof Argument.Literal literal
                        ? Changes.Bucket.of(planner, interval(literal.text()))
                        : Changes.Bucket.named(planner, variable(argument)));
    }

    private static DataObject.Interval interval(String name) {
        return Names.find(List.of(DataObject.Interval.values()), DataObject.Interval::name, name)
                .orElseThrow(() -> DlproxyException.ofStatement(
                        "there is no interval '" + name + "'. Give 'hour', 'day', 'week' or 'month'."));
    }

    private static Expr moment(Timestamps timestamps, Argument argument) {
        if (argument instanceof Argument.Literal literal) {
            return timestamps.literal(literal.text());
        }
        // The driver binds a moment that has an offset in UTC.
        return timestamps
                .scalars()
                .dateTimes()
                .moment(variable(argument), timestamps.clock(), argument instanceof Argument.Parameter);
    }

    private static Expr variable(Argument argument) {
        return argument instanceof Argument.Parameter mark
                ? parameter(mark.index())
                : sql(((Argument.Variable) argument).name());
    }
}
