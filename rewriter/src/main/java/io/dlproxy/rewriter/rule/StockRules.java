package io.dlproxy.rewriter.rule;

import io.dlproxy.rewriter.algebra.EngineType;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.rules.FilterAggregateTransposeRule;
import org.apache.calcite.rel.rules.FilterProjectTransposeRule;
import org.apache.calcite.rel.rules.FilterSetOpTransposeRule;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;

/** Calcite's own rules, where they are exact. They move only the statement's filters, and simplify nothing. */
final class StockRules {
    /** Calcite's simplifier would compare text by case, whatever its collation. */
    private static final RelBuilderFactory BUILDER =
            RelBuilder.proto(RelBuilder.Config.DEFAULT.withSimplify(false), (RelFactories.FilterFactory)
                    (input, condition, variables) -> new PushedFilter(input, condition));

    /** It leaves a projection with a window alone. */
    static final RelOptRule FILTER_PROJECT = FilterProjectTransposeRule.Config.DEFAULT
            .withOperandFor(PushedFilter.class, filter -> true, Project.class, project -> true)
            .withRelBuilderFactory(BUILDER)
            .toRule();

    /** A function of the key could tell values apart that the engine groups together. */
    static final RelOptRule FILTER_AGGREGATE = FilterAggregateTransposeRule.Config.DEFAULT
            .withOperandSupplier(top -> top.operand(PushedFilter.class)
                    .predicate(filter -> filter.testsOnly(RexInputRef.class::isInstance))
                    .oneInput(input -> input.operand(Aggregate.class).anyInputs()))
            .withRelBuilderFactory(BUILDER)
            .toRule();

    /** A union's column has an engine's type only if its arms agree in type and collation. */
    static final RelOptRule FILTER_UNION = FilterSetOpTransposeRule.Config.DEFAULT
            .withOperandSupplier(top -> top.operand(PushedFilter.class)
                    .predicate(filter -> filter.testsOnly(
                            value -> value instanceof RexInputRef && value.getType() instanceof EngineType))
                    .oneInput(input -> input.operand(Union.class).anyInputs()))
            .withRelBuilderFactory(BUILDER)
            .toRule();

    private StockRules() {}
}
