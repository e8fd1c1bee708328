package io.dlproxy.rewriter.rule;

import static java.util.Objects.requireNonNull;

import io.dlproxy.rewriter.algebra.Algebra;
import io.dlproxy.rewriter.algebra.CteScan;
import io.dlproxy.rewriter.algebra.Fence;
import io.dlproxy.rewriter.algebra.FirstOfEach;
import io.dlproxy.rewriter.algebra.Limit;
import io.dlproxy.rewriter.algebra.With;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Copies a plan with only the columns that are read. Calcite's own trimmer would also merge and simplify projections, which
 * moves checks and windows.
 */
final class FieldTrimmer {
    /** The columns that are read of each CTE, by its id. */
    private final Map<Integer, ImmutableBitSet> cteColumns = new HashMap<>();

    /** The trimmed left side of each lateral join. */
    private final Map<CorrelationId, Trimmed> outers = new HashMap<>();

    /** A node that gives those of the original's columns, in their order. */
    private record Trimmed(RelNode node, ImmutableBitSet columns) {}

    /** The node with exactly the wanted columns. */
    RelNode trim(RelNode original, ImmutableBitSet wanted) {
        Trimmed trimmed = atLeast(original.stripped(), wanted);
        if (trimmed.columns.equals(wanted)) {
            return trimmed.node;
        }
        RexShuttle renumber = renumbering(trimmed.columns);
        List<RexNode> values = wanted.asList().stream()
                .map(position -> renumber.apply(RexInputRef.of(position, original.getRowType())))
                .toList();
        return Algebra.project(trimmed.node, values, position -> "", List.of());
    }

    private Trimmed atLeast(RelNode node, ImmutableBitSet wanted) {
        if (node instanceof Project project) {
            return new Trimmed(project(project, wanted.asList()), wanted);
        } else if (node instanceof Filter filter) {
            ImmutableBitSet read = wanted.union(RelOptUtil.InputFinder.bits(filter.getCondition()));
            RelNode input = trim(filter.getInput(), read);
            return new Trimmed(
                    filter.copy(filter.getTraitSet(), input, renumbering(read).apply(filter.getCondition())), read);
        } else if (node instanceof Join join) {
            return join(join, wanted);
        } else if (node instanceof Correlate lateral) {
            return lateral(lateral, wanted);
        } else if (node instanceof Sort sort) {
            ImmutableBitSet read =
                    wanted.union(ImmutableBitSet.of(sort.getCollation().getKeys()));
            return new Trimmed(
                    sort.copy(sort.getTraitSet(), trim(sort.getInput(), read), order(sort.getCollation(), read)), read);
        } else if (node instanceof FirstOfEach first) {
            ImmutableBitSet read = wanted.union(ImmutableBitSet.of(first.order().getKeys()));
            return new Trimmed(
                    new FirstOfEach(trim(first.getInput(), read), order(first.order(), read), first.keyCount()), read);
        } else if (node instanceof Union || node instanceof Fence) {
            return new Trimmed(copy(node, input -> wanted), wanted);
        } else if (node instanceof Limit limit) {
            List<RelNode> inputs =
                    List.of(trim(limit.getLeft(), wanted), trim(limit.getRight(), ImmutableBitSet.of(0)));
            return new Trimmed(limit.copy(limit.getTraitSet(), inputs), wanted);
        } else if (node instanceof With with) {
            return new Trimmed(with(with, wanted), wanted);
        } else if (node instanceof CteScan scan) {
            cteColumns.merge(scan.cte(), wanted, ImmutableBitSet::union);
        }
        return new Trimmed(node.getInputs().isEmpty() ? node : copy(node, Algebra::columns), Algebra.columns(node));
    }

    private RelNode copy(RelNode node, Function<RelNode, ImmutableBitSet> wanted) {
        return node.copy(
                node.getTraitSet(),
                node.getInputs().stream()
                        .map(input -> trim(input, wanted.apply(input)))
                        .toList());
    }

    private RelNode project(Project project, List<Integer> wanted) {
        List<RexNode> values = wanted.stream().map(project.getProjects()::get).toList();
        ImmutableBitSet read = RelOptUtil.InputFinder.bits(values, null);
        return Algebra.project(
                trim(project.getInput(), read),
                renumbering(read).visitList(values),
                position -> Algebra.fieldName(project, wanted.get(position)),
                project.getHints());
    }

    private Trimmed join(Join join, ImmutableBitSet wanted) {
        ImmutableBitSet read = wanted.union(RelOptUtil.InputFinder.bits(join.getCondition()));
        ImmutableBitSet left = read.intersect(Algebra.columns(join.getLeft()));
        Join trimmed = join.copy(
                join.getTraitSet(),
                renumbering(read).apply(join.getCondition()),
                trim(join.getLeft(), left),
                trim(join.getRight(), onRight(read, join)),
                join.getJoinType(),
                false);
        return new Trimmed(trimmed, join.getJoinType().projectsRight() ? read : left);
    }

    private Trimmed lateral(Correlate lateral, ImmutableBitSet wanted) {
        ImmutableBitSet read = wanted.union(lateral.getRequiredColumns());
        ImmutableBitSet onLeft = read.intersect(Algebra.columns(lateral.getLeft()));
        RelNode left = trim(lateral.getLeft(), onLeft);
        outers.put(lateral.getCorrelationId(), new Trimmed(left, onLeft));
        Correlate trimmed = lateral.copy(
                lateral.getTraitSet(),
                left,
                trim(lateral.getRight(), onRight(read, lateral)),
                lateral.getCorrelationId(),
                ImmutableBitSet.of(lateral.getRequiredColumns().asList().stream()
                        .map(onLeft::indexOf)
                        .toList()),
                lateral.getJoinType());
        return new Trimmed(trimmed, read);
    }

    /** A CTE is trimmed after all that read it. */
    private RelNode with(With with, ImmutableBitSet wanted) {
        List<RelNode> inputs = new ArrayList<>(List.of(trim(with.query(), wanted)));
        List<With.Cte> ctes = new ArrayList<>();
        for (int i = with.ctes().size() - 1; i >= 0; i--) {
            With.Cte cte = with.ctes().get(i);
            ImmutableBitSet read = cteColumns.get(cte.id());
            if (read != null) {
                ctes.add(0, new With.Cte(cte.id(), read));
                inputs.add(
                        0,
                        trim(
                                with.getInput(i),
                                ImmutableBitSet.of(read.asList().stream()
                                        .map(cte.columns()::indexOf)
                                        .toList())));
            }
        }
        return new With(ctes, inputs);
    }

    private static ImmutableBitSet onRight(ImmutableBitSet positions, BiRel node) {
        return positions
                .except(Algebra.columns(node.getLeft()))
                .shift(-node.getLeft().getRowType().getFieldCount());
    }

    private static RelCollation order(RelCollation order, ImmutableBitSet kept) {
        return RelCollations.of(order.getFieldCollations().stream()
                .map(step -> step.withFieldIndex(kept.indexOf(step.getFieldIndex())))
                .toList());
    }

    /** Points expressions to their columns' new positions. */
    private RexShuttle renumbering(ImmutableBitSet kept) {
        int[] positions = kept.toArray();
        return new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return new RexInputRef(Arrays.binarySearch(positions, column.getIndex()), column.getType());
            }

            @Override
            public RexNode visitFieldAccess(RexFieldAccess column) {
                CorrelationId id = ((RexCorrelVariable) column.getReferenceExpr()).id;
                Trimmed outer = requireNonNull(outers.get(id));
                RexBuilder rex = outer.node.getCluster().getRexBuilder();
                return rex.makeFieldAccess(
                        rex.makeCorrel(outer.node.getRowType(), id),
                        outer.columns.indexOf(column.getField().getIndex()));
            }
        };
    }
}
