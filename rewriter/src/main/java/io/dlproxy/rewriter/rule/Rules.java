package io.dlproxy.rewriter.rule;

import io.dlproxy.rewriter.algebra.Operator;
import io.dlproxy.rewriter.algebra.PlanMetadata;
import io.dlproxy.rewriter.plan.JoinedState;
import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.core.Join;

/** The rules, in phases. Within a phase, the first that applies to a node wins. */
public final class Rules {
    private Rules() {}

    public static List<List<RelOptRule>> all() {
        return List.of(
                // A filter that is not on the key can only narrow the operator whose column it tests.
                List.of(StockRules.FILTER_PROJECT, new DeltaByIndicator(), new PeriodPushdown()),
                List.of(new RedundantFilterRemoval(filter -> !filter.isOnKey())),
                // One on the key goes down to the scans.
                List.of(
                        StockRules.FILTER_PROJECT,
                        StockRules.FILTER_AGGREGATE,
                        StockRules.FILTER_UNION,
                        new KeyFilterOperatorTranspose(),
                        new KeyFilterWindowTranspose(),
                        new KeyFilterFilterTranspose(),
                        new KeyFilterJoinTranspose(),
                        new KeyFilterFenceTranspose()),
                List.of(new KeyFilterToSql()),
                List.of(new SemiJoinReduction()),
                // Joins are removed while the keys of the latest rows are still known to be unique.
                List.of(new Expand<>(JoinedState.class)),
                List.of(new ColumnPruning(node -> node instanceof Join join && PlanMetadata.isLookup(join))),
                List.of(new JoinRemoval()),
                List.of(
                        new DeltaByFullJoin(),
                        new DeltaByLookup(),
                        new NeighboursByLookup(),
                        new SpansBySearch(),
                        new SpansByBlocks(),
                        new VersionsAtInstant(),
                        new LatestRowByLookup(),
                        new LatestRowByAggregate(),
                        new LatestRowByDistinctOn(),
                        new LatestRowByWindow(),
                        new Expand<>(Operator.class)),
                List.of(new ColumnPruning()));
    }

    /** Those without which a plan cannot be printed. */
    static List<List<RelOptRule>> mandatory() {
        return List.of(List.of(new RedundantFilterRemoval(filter -> true), new Expand<>(Operator.class)));
    }
}
