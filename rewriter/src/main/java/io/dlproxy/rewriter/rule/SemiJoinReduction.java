package io.dlproxy.rewriter.rule;

import static io.dlproxy.rewriter.algebra.Exprs.eq;

import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.rewriter.algebra.EngineType;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.OperatorNode;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.plan.JoinTree;
import io.dlproxy.rewriter.plan.PlanBuilder;
import io.dlproxy.rewriter.plan.ReferenceJoin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/** Where a join reads only some keys of a PSA, reads of each referenced PSA only the keys that those rows ever held. */
final class SemiJoinReduction extends Rule<OperatorNode> {
    /** Each step along a chain of references repeats the steps before it, so the SQL grows with the square of this. */
    private static final int MAX_DEPTH = 6;

    SemiJoinReduction() {
        super(OperatorNode.class);
    }

    @Override
    Optional<RelNode> apply(OperatorNode node, Trace trace) {
        if (!(node.operator() instanceof ReferenceJoin join)) {
            return Optional.empty();
        }
        JoinTree root = JoinTree.of(join.tree(), node.inputs());
        List<RelNode> inputs = new ArrayList<>();
        reduce(join.planner(), root, root.rows(), 1, inputs, trace);
        return inputs.equals(node.getInputs()) ? Optional.empty() : Optional.of(node.copy(node.getTraitSet(), inputs));
    }

    /** Adds the node's rows to {@code inputs}, and then those of its references, which are at that depth. */
    private static void reduce(
            PlanBuilder planner, JoinTree node, Input rows, int depth, List<RelNode> inputs, Trace trace) {
        inputs.add(rows.node());
        for (JoinTree.Edge reference : node.references()) {
            Input target = reference.target().rows();
            if (rows.isFiltered() && !target.isFiltered() && depth <= MAX_DEPTH) {
                target = referredTo(planner, reference, rows.read(), trace).orElse(target);
            }
            reduce(planner, reference.target(), target, depth + 1, inputs, trace);
        }
    }

    private static Optional<Input> referredTo(
            PlanBuilder planner, JoinTree.Edge reference, TableScan referring, Trace trace) {
        Psa psa = reference.branch().target().psa();
        TableScan target = reference.target().rows().read();
        List<Field> key = target.get(psa.key());
        List<Expr> foreignKey = planner.foreignKey(reference.branch(), referring::get);
        // Under another type or collation, two foreign keys could find one row twice.
        if (!IntStream.range(0, key.size())
                .allMatch(i -> EngineType.compareAlike(
                        referring.rel().resolve(foreignKey.get(i)).getType(),
                        target.rel().resolve(key.get(i)).getType()))) {
            return Optional.empty();
        }
        trace.note("read of " + psa.table().name() + " only the keys that are referred to");
        List<Field> referred =
                foreignKey.stream().map(part -> Field.of("key", part)).toList();
        // DuckDB plans a join much faster than an EXISTS.
        return Optional.of(Input.of(
                target.among(target.rel().join(referring.rel().groupBy(referred).as("referred"), eq(key, referred)))));
    }
}
