package io.dlproxy.rewriter.plan;

import io.dlproxy.catalog.bound.Tree;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.OperatorNode;
import io.dlproxy.rewriter.algebra.Rel;
import java.util.List;

/**
 * A PSA's versions, split wherever something that they refer to changes. Its columns are the PSA's, the span's two ends and
 * the referenced columns.
 */
public record JoinedHistory(PlanBuilder planner, Tree tree, Period period) implements ReferenceJoin, Timeline {
    public Rel rows() {
        List<Field> own = tree.psa().table().columns().stream()
                .map(column -> tree.psa().key().contains(column) ? Field.of(column) : Field.named(column.name()))
                .toList();
        return OperatorNode.of(
                this,
                JoinTree.scans(planner, tree),
                Rel.concat(own, List.of(Field.named("starts"), Field.named("ends")), JoinTree.referencedFields(tree)));
    }

    @Override
    public Rel plain(List<Input> inputs) {
        return new SpanIntersection(this, (join, target) -> join.plain(target.spans())).plan(inputs, false);
    }

    @Override
    public int start() {
        return tree.psa().table().columns().size();
    }

    @Override
    public Timeline during(Period other) {
        return new JoinedHistory(planner, tree, other);
    }

    @Override
    public List<Integer> key() {
        return PsaScan.keyPositions(tree.psa());
    }

    @Override
    public String describe() {
        return "JoinedHistory" + period.describe();
    }
}
