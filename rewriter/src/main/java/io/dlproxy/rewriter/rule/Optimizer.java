package io.dlproxy.rewriter.rule;

import io.dlproxy.rewriter.algebra.Algebra;
import io.dlproxy.rewriter.algebra.OperatorNode;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.With;
import java.util.List;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.plan.hep.HepProgramBuilder;

/** Runs phases of rules in Calcite's heuristic planner. Each phase goes on until none of its rules applies. */
public final class Optimizer {
    public static final Optimizer ALL_RULES = new Optimizer(Rules.all());

    /** Gives the plain plan. */
    public static final Optimizer NO_RULES = new Optimizer(Rules.mandatory());

    private final HepProgram program;

    public Optimizer(List<List<RelOptRule>> phases) {
        HepProgramBuilder builder = HepProgram.builder();
        for (List<RelOptRule> phase : phases) {
            builder.addMatchLimit(phase.get(0) instanceof ColumnPruning ? 1 : HepProgram.MATCH_UNTIL_FIXPOINT)
                    .addRuleCollection(phase);
        }
        program = builder.build();
    }

    /** For a step of a load. Most are small and have no operator, and starting the planner would cost more than pruning them. */
    public static Rel ofStep(Rel plan) {
        return Algebra.hasAny(plan.node(), OperatorNode.class::isInstance)
                ? ALL_RULES.optimize(plan)
                : new Rel(ColumnPruning.prune(With.defineCtes(plan.node())), plan.fields());
    }

    public Rel optimize(Rel plan) {
        return optimize(plan, new Trace());
    }

    public Rel optimize(Rel plan, Trace trace) {
        // As a tree: Calcite would merge nodes that differ only in their columns' names, which a user's checksum reads.
        HepPlanner planner =
                new HepPlanner(program, Contexts.of(trace), /* noDag= */ true, null, RelOptCostImpl.FACTORY);
        planner.addListener(trace);
        planner.setRoot(With.defineCtes(plan.node()));
        return new Rel(planner.findBestExp(), plan.fields());
    }
}
