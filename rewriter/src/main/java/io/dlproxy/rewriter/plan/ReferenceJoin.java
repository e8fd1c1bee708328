package io.dlproxy.rewriter.plan;

import io.dlproxy.catalog.bound.Tree;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Operator;
import io.dlproxy.rewriter.algebra.TableScan;
import java.util.List;

/** An operator that joins a PSA to all that it references. Its inputs are those of a {@link JoinTree}, and its key is the root's. */
public interface ReferenceJoin extends Operator {
    PlanBuilder planner();

    Tree tree();

    @Override
    default List<Field> keyOf(int input, TableScan rows) {
        return input == 0 ? rows.get(tree().psa().key()) : List.of();
    }
}
