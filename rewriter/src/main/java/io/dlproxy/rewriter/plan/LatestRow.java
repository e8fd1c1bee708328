package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.le;
import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Operator;
import io.dlproxy.rewriter.algebra.OperatorNode;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Each key's latest row in a PSA, deletes included. Its columns are the PSA's, and then the key again, to join on.
 *
 * <pre>
 * SELECT * FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY key ORDER BY inscribed DESC) AS place FROM psa WHERE visible)
 * WHERE place = 1
 * </pre>
 *
 * @param visible which rows count
 * @param antiJoin if given, only the keys count that its second input lacks
 * @param wholeKeys whether its first input holds all of a key's rows or none, so that they can be looked up in the table
 */
public record LatestRow(
        PlanBuilder planner,
        Psa psa,
        Function<PsaScan, Expr> visible,
        @Nullable AntiJoin antiJoin,
        boolean wholeKeys) implements Operator {
    /** The source whose keys are left out. It is {@code alone} if the query needs no other key's latest row. */
    public record AntiJoin(Extract source, boolean alone) {}

    /** Latest rows. Join on {@code key}: a planner knows more of the keys that are looked up than of those that are found. */
    public record Rows(Rel rel, PsaScan stored, List<Field> key) {
        /** The rows that are no deletes. */
        public Rel live() {
            return rel.where(stored.isLive());
        }

        /** As the operator's columns. */
        public Rel output() {
            return rel.select(Rel.concat(stored.columns(), key));
        }
    }

    public static Rows of(PlanBuilder planner, Psa psa) {
        return of(planner, psa, Input.of(planner.read(psa)));
    }

    public static Rows of(PlanBuilder planner, Psa psa, Input rows) {
        return new LatestRow(planner, psa, row -> Exprs.TRUE, null, true).over(rows);
    }

    /** The latest rows of the keys that the source lacks. */
    static Rows absentFrom(PlanBuilder planner, AntiJoin antiJoin, Input source, Input rows) {
        return new LatestRow(planner, antiJoin.source.psa(), row -> Exprs.TRUE, antiJoin, true).over(rows, source);
    }

    /** A row is valid until a later one starts, so the valid row is the latest of those that have started. */
    public static Rows validAt(PlanBuilder planner, Psa psa, Input rows, PointInTime point) {
        PsaScan stored = new PsaScan(planner, psa, rows.read());
        if (!stored.startDependsOnOtherRows()) {
            return new LatestRow(planner, psa, row -> and(le(row.start(), point.at()), point.knows(row)), null, true)
                    .over(rows);
        }
        Field from = Field.of("starts", stored.start());
        Rel started = stored.row
                .rel()
                .where(point.knows(stored))
                .with(from)
                .as("timed")
                .where(le(from, point.at()));
        return new LatestRow(planner, psa, row -> Exprs.TRUE, null, false).over(Input.of(stored.row.among(started)));
    }

    private Rows over(Input... inputs) {
        List<Field> key = psa.key().stream().map(Field::of).toList();
        TableScan row = TableScan.of(
                psa.table().columns(), fields -> OperatorNode.of(this, List.of(inputs), Rel.concat(fields, key)));
        return new Rows(row.rel(), new PsaScan(planner, psa, row), key);
    }

    @Override
    public Rel plain(List<Input> inputs) {
        PsaScan stored = read(inputs);
        return new Rows(stored.latestOf(candidates(stored, inputs)), stored, stored.key()).output();
    }

    /** A fresh reading of its rows. */
    public PsaScan read(List<Input> inputs) {
        return new PsaScan(planner, psa, inputs.get(0).read());
    }

    /** The rows of that reading among which the latest are. */
    public Rel candidates(PsaScan stored, List<Input> inputs) {
        return wantedKeys(stored.row.rel().where(visible.apply(stored)), stored.key(), inputs);
    }

    /** Those of the rows that the anti-join keeps. */
    public Rel wantedKeys(Rel rows, List<Field> key, List<Input> inputs) {
        if (antiJoin == null) {
            return rows;
        }
        TableScan source = inputs.get(1).read();
        return rows.whereNotExists(source.rel(), eq(planner.sourceKey(antiJoin.source, source), key));
    }

    @Override
    public List<Integer> key() {
        return PsaScan.keyPositions(psa);
    }

    @Override
    public List<? extends Expr> keyOf(int input, TableScan rows) {
        return input == 0 ? rows.get(psa.key()) : planner.sourceKey(requireNonNull(antiJoin).source, rows);
    }

    @Override
    public List<List<Integer>> uniqueKeys() {
        int width = psa.table().columns().size();
        return List.of(
                key(), IntStream.range(width, width + psa.key().size()).boxed().toList());
    }

    @Override
    public String describe() {
        return "LatestRow";
    }
}
