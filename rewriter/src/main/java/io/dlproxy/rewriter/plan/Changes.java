package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.coalesce;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.isAnyOf;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.ne;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.string;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.DataObject.Interval;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Incoming rows that count, ready to be compared with the PSA.
 *
 * @param raw their table's own fields
 * @param business the converted values, with the key's among them
 * @param order their values for the leading columns of the PSA's order
 * @param sequence what orders those that tie there
 * @param carried further values that they bring for the PSA
 * @param progress present if the rows are those of a feed and its marks
 */
public record Changes(
        Rel rel,
        TableScan raw,
        List<Value> key,
        List<Value> business,
        List<Value> order,
        List<Field> sequence,
        List<Value> carried,
        Field state,
        Marks.@Nullable Progress progress) {
    boolean carries(Column stored) {
        return carried.stream().anyMatch(value -> value.conversion().stored().equals(stored));
    }

    public static List<Value> key(Extract extract, List<Value> business) {
        return extract.key().stream()
                .map(pair -> business.get(extract.pairs().indexOf(pair)))
                .toList();
    }

    /** Gives the start of the interval that holds a timestamp. */
    public interface Bucket extends UnaryOperator<Expr> {
        static Bucket of(PlanBuilder planner, Interval interval) {
            return timestamp -> planner.scalars.dateTimes().truncate(timestamp, interval);
        }

        /** For an interval whose name is known only when the query runs. */
        static Bucket named(PlanBuilder planner, Expr name) {
            Expr word = sql("LOWER(", cast(name, "varchar(30)"), ")");
            List<Expr> names = Stream.of(Interval.values())
                    .map(interval -> string(Names.fold(interval.name())))
                    .toList();
            Expr known = planner.checks.raiseIf(
                    ErrorCode.INVALID_VALUE,
                    or(isNull(word), not(isAnyOf(word, names))),
                    "there is no interval ",
                    coalesce(word, string("NULL")),
                    ". Give hour, day, week or month.");
            return timestamp -> {
                List<Expr> arms = new ArrayList<>(List.of(ne(known, number(0)), Exprs.NULL));
                for (Interval interval : Interval.values()) {
                    arms.addAll(List.of(
                            eq(word, string(Names.fold(interval.name()))),
                            planner.scalars.dateTimes().truncate(timestamp, interval)));
                }
                arms.add(Exprs.NULL);
                return when(arms);
            };
        }
    }
}
