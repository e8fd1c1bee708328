package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.eq;

import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Operator;
import io.dlproxy.rewriter.algebra.OperatorNode;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.dialect.Transactions.ReadConsistency;
import io.dlproxy.rewriter.value.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * What a full extract changes against each key's latest row. Its inputs are the source and the PSA, and its columns are
 * those of a {@link Changeset}.
 *
 * @param oneRowPerKey whether it settles a key that is both changed and deleted, which a load refuses instead
 */
public record Delta(PlanBuilder planner, Extract extract, Part part, boolean oneRowPerKey) implements Operator {
    public enum Part {
        ALL,
        UPSERTS,
        DELETES
    }

    /** For a load. */
    public static Changeset of(PlanBuilder planner, Extract extract) {
        return new Delta(planner, extract, Part.ALL, false).rows();
    }

    /**
     * For a query. Without row versioning the source can change between the scan that finds changes and the one that finds
     * deletes. A key that both find was there, so its change counts.
     */
    public static Rel view(PlanBuilder planner, Extract extract) {
        boolean mayChange = planner.dialect.transactions().readConsistency() == ReadConsistency.NONE;
        return new Delta(planner, extract, Part.ALL, mayChange).rows().view();
    }

    private Changeset rows() {
        List<Input> inputs = List.of(Input.of(planner.read(extract, "src")), Input.of(planner.read(extract.psa())));
        List<Value> values = new ArrayList<>();
        for (Value value : new DeltaPlans(this, inputs).values()) {
            String name = value.field().name();
            Field field = extract.psa().key().contains(value.conversion().stored())
                    ? Field.of(new Column(name, value.conversion().commonType(), true, Column.Filling.COMPUTED))
                    : Field.named(name);
            values.add(new Value(field, value.conversion()));
        }
        Field kind = Field.named(Changeset.KIND);
        return new Changeset(
                OperatorNode.of(this, inputs, Rel.concat(Value.fields(values), List.of(kind))), values, kind);
    }

    public Delta only(Part wanted) {
        return new Delta(planner, extract, wanted, oneRowPerKey);
    }

    /** The position of the indicator among its columns. */
    public int indicator() {
        return extract.pairs().size();
    }

    @Override
    public Rel plain(List<Input> inputs) {
        return new DeltaPlans(this, inputs).twoPasses((source, key) -> {
            LatestRow.Rows latest = LatestRow.of(planner, extract.psa(), inputs.get(1));
            Rel joined = source.leftJoin(
                    latest.rel().as("latest"), eq(latest.stored().key(), key));
            return new LatestRow.Rows(joined, latest.stored(), latest.key());
        });
    }

    @Override
    public List<Integer> key() {
        return extract.key().stream().map(extract.pairs()::indexOf).toList();
    }

    @Override
    public List<? extends Expr> keyOf(int input, TableScan rows) {
        return input == 0
                ? planner.sourceKey(extract, rows)
                : rows.get(extract.psa().key());
    }

    @Override
    public String describe() {
        return part == Part.ALL ? "Delta" : "Delta " + Names.fold(part.name());
    }
}
