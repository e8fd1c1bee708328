package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.isNotNull;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.le;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;

import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.dialect.Transactions.ReadConsistency;
import io.dlproxy.rewriter.value.Value;
import java.util.List;
import java.util.Optional;

/** The checks that a plan runs on its input: no NULL key, and no two rows that contradict each other. */
public record InputAssertions(PlanBuilder planner) {
    /**
     * The one row of each key in {@code changedKeys}, from a further reading of the source, or the query fails. Of two different
     * rows for a key, at least one changes something. So the source as a whole is never sorted.
     */
    public Rel onlyRows(
            Rel changedKeys,
            List<Value> key,
            Table table,
            List<Extract.Pair> keyPairs,
            TableScan source,
            List<Value> values,
            String mend) {
        Rel rows = changedKeys
                .as("changed_keys")
                .leftJoin(source.rel(), eq(planner.sourceKey(keyPairs, source), Value.fields(key)))
                .with(Value.fields(values))
                .as("candidates");
        List<Value> compared = values.stream()
                .filter(value -> value.conversion().equalKeysMayDiffer() || !isOneOf(keyPairs, value))
                .toList();
        Value readAgain = values.stream()
                .filter(value -> isOneOf(keyPairs, value))
                .findFirst()
                .orElseThrow();
        Expr vanished = planner.dialect.transactions().readConsistency() != ReadConsistency.NONE
                ? Exprs.FALSE
                : and(
                        isNull(readAgain.field()),
                        and(key.stream().map(part -> isNotNull(part.field())).toList()));
        return oneOfEqual(
                        rows,
                        Value.fields(key),
                        compared,
                        List.of(),
                        table.name() + " has different rows for the key ",
                        planner.checks.describe(key),
                        ". Remove all but one" + mend + ".")
                .where(
                        refuseNullKey(table, key, Exprs.TRUE),
                        planner.checks.refuse(ErrorCode.CONCURRENT_CHANGE, vanished, changedWhileRead(table)));
    }

    private static boolean isOneOf(List<Extract.Pair> pairs, Value value) {
        return pairs.contains(
                new Extract.Pair(value.conversion().source(), value.conversion().stored()));
    }

    /** The message for two readings of a table that disagree. */
    public static String changedWhileRead(Table table) {
        return table.name()
                + " changed while it was read. Try again, or turn on READ_COMMITTED_SNAPSHOT in its database.";
    }

    /** One row of each partition, whose rows must all agree in {@code values} and {@code flags}, or the query fails. */
    Rel oneOfEqual(Rel rows, List<Field> partition, List<Value> values, List<Field> flags, Object... message) {
        Window copies = new Window(partition, List.of(Order.by(partition.get(0), false)));
        Field copy = Field.of("copy", copies.rowNumber());
        Previous previous = Previous.of(planner.scalars, copies, values);
        List<Field> flagsBefore = flags.stream()
                .map(flag -> Field.of("previous_" + flag.name(), copies.previous(flag)))
                .toList();
        Expr conflict = and(
                lt(number(1), copy),
                or(previous.differs(), flags.isEmpty() ? Exprs.FALSE : not(eq(flags, flagsBefore))));
        // One expression both checks and drops, so that no planner can drop a copy before it is checked.
        return rows.with(Rel.concat(List.of(copy), previous.fields(), flagsBefore))
                .as("copies")
                .where(le(
                        infix(copy, " + ", planner.checks.raiseIf(ErrorCode.DUPLICATE_KEY, conflict, message)),
                        number(1)));
    }

    public Expr refuseNullKey(Table source, List<Value> key, Expr examined) {
        return planner.checks.refuse(
                ErrorCode.INVALID_KEY,
                and(examined, hasNull(key)),
                source.name() + " has a row with the key ",
                planner.checks.describe(key),
                ". A key cannot be NULL: correct the row, or read the source through a view that leaves it out.");
    }

    /** A relation that is empty, or fails for a source row with a NULL key. Absent if the source can have none. */
    public Optional<Rel> nullKey(Table sourceTable, List<Extract.Pair> pairs) {
        if (pairs.stream().noneMatch(pair -> pair.source().nullable())) {
            return Optional.empty();
        }
        TableScan source = planner.readInput(sourceTable, "src");
        List<Value> key = planner.converted(pairs, source);
        return Optional.of(source.rel()
                .with(Value.fields(key))
                .as("src_keys")
                .where(hasNull(key))
                .first(List.of())
                .as("null_key")
                .where(refuseNullKey(sourceTable, key, Exprs.TRUE)));
    }

    Expr refuseNullMoment(Table source, List<Value> key, Value moment, Expr examined) {
        return planner.checks.refuse(
                ErrorCode.INVALID_VALUE,
                and(examined, hasNull(List.of(moment))),
                source.name() + " has a row without "
                        + moment.conversion().source().name() + " for the key ",
                planner.checks.describe(key),
                ". Give it a timestamp, or read the table through a view that leaves it out.");
    }

    private static Expr hasNull(List<Value> values) {
        return or(values.stream()
                .filter(part -> part.conversion().source().nullable())
                .map(part -> isNull(part.field()))
                .toList());
    }
}
