package io.dlproxy.rewriter.rule;

import io.dlproxy.rewriter.algebra.Algebra;
import io.dlproxy.rewriter.algebra.PlanMetadata;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;

/** Removes an outer join that finds at most one row, if nothing reads that row. */
final class JoinRemoval extends Rule<Project> {
    JoinRemoval() {
        super(Project.class);
    }

    @Override
    Optional<RelNode> apply(Project project, Trace trace) {
        if (project.getInput().stripped() instanceof Join join
                && Algebra.columns(join.getLeft()).contains(RelOptUtil.InputFinder.bits(project.getProjects(), null))
                && PlanMetadata.isLookup(join)) {
            return Optional.of(project.copy(project.getTraitSet(), List.of(join.getLeft())));
        }
        return Optional.empty();
    }
}
