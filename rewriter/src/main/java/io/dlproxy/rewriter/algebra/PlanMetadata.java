package io.dlproxy.rewriter.algebra;

import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.MetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlExplainLevel;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * What rules may ask about a node. Calcite's own handlers are compiled at run time, which would need Janino and delay the
 * first statement, so the few answers in use are given here.
 */
public final class PlanMetadata extends RelMetadataQuery {
    PlanMetadata() {
        super(new MetadataHandlerProvider() {
            @Override
            public <H extends MetadataHandler<?>> @Nullable H handler(Class<H> type) {
                return null;
            }
        });
    }

    /** Rows with a NULL in one of the columns never count. */
    @Override
    public Boolean areColumnsUnique(RelNode rel, ImmutableBitSet columns, boolean ignoreNulls) {
        return ignoreNulls && isUnique(rel, columns);
    }

    @Override
    public Boolean isVisibleInExplain(RelNode rel, SqlExplainLevel level) {
        return true;
    }

    /** Whether it is an outer join that gives each left row exactly once. */
    public static boolean isLookup(Join join) {
        int width = join.getLeft().getRowType().getFieldCount();
        ImmutableBitSet.Builder matched = ImmutableBitSet.builder();
        for (RexNode term : RelOptUtil.conjunctions(join.getCondition())) {
            List<RexNode> sides = term.isA(SqlKind.EQUALS) ? ((RexCall) term).getOperands() : List.of();
            for (int i = 0; i < sides.size(); i++) {
                RexNode other = sides.get(1 - i);
                // Under another type or collation, two different keys could equal one value.
                if (sides.get(i) instanceof RexInputRef key
                        && key.getIndex() >= width
                        && RelOptUtil.InputFinder.bits(other).length() <= width
                        && EngineType.compareAlike(key.getType(), other.getType())) {
                    matched.set(key.getIndex() - width);
                }
            }
        }
        return join.getJoinType() == JoinRelType.LEFT
                && Boolean.TRUE.equals(
                        join.getCluster().getMetadataQuery().areColumnsUnique(join.getRight(), matched.build(), true));
    }

    private static boolean isUnique(RelNode rel, ImmutableBitSet columns) {
        RelNode node = rel.stripped();
        if (node instanceof CatalogScan scan) {
            return scan.getTable().isKey(columns);
        } else if (node instanceof OperatorNode applied) {
            return applied.operator().uniqueKeys().stream()
                    .map(ImmutableBitSet::of)
                    .anyMatch(columns::contains);
        } else if (node instanceof Aggregate aggregate) {
            return columns.contains(ImmutableBitSet.range(aggregate.getGroupCount()));
        } else if (node instanceof Project project) {
            List<RexNode> plain = columns.asList().stream()
                    .map(project.getProjects()::get)
                    .filter(RexInputRef.class::isInstance)
                    .toList();
            return isUnique(project.getInput(), RelOptUtil.InputFinder.bits(plain, null));
        } else if (node instanceof Join join) {
            return isLookup(join) && isUnique(join.getLeft(), columns.intersect(Algebra.columns(join.getLeft())));
        }
        return node instanceof Filter filter && isUnique(filter.getInput(), columns);
    }
}
