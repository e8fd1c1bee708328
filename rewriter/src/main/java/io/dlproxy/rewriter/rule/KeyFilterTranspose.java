package io.dlproxy.rewriter.rule;

import io.dlproxy.rewriter.rule.ColumnPredicate.Test;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Pushes a filter on the key below a node. It keeps all of a key's rows or none, so it can go where no other filter may. */
abstract class KeyFilterTranspose<N extends RelNode> extends Rule<PushedFilter> {
    private final Class<N> crossed;

    KeyFilterTranspose(Class<N> crossed) {
        super(PushedFilter.class);
        this.crossed = crossed;
    }

    /** What stands for the tested value in the node's inputs, by their positions. Empty if the test must stay above. */
    abstract Map<Integer, RexNode> below(N node, RexNode value);

    @Override
    final Optional<RelNode> apply(PushedFilter filter, Trace trace) {
        RelNode node = filter.getInput().stripped();
        if (!crossed.isInstance(node) || !filter.isOnKey()) {
            return Optional.empty();
        }
        List<Test> remaining = new ArrayList<>();
        Map<Integer, List<Test>> pushed = new HashMap<>();
        for (Test test : filter.tests()) {
            Map<Integer, RexNode> values = below(crossed.cast(node), test.value());
            values.forEach((input, value) ->
                    pushed.computeIfAbsent(input, unused -> new ArrayList<>()).add(test.on(value)));
            if (values.isEmpty()) {
                remaining.add(test);
            }
        }
        if (pushed.isEmpty()) {
            return Optional.empty();
        }
        List<RelNode> inputs = new ArrayList<>(node.getInputs());
        pushed.forEach((input, tests) -> inputs.set(input, PushedFilter.of(inputs.get(input), tests)));
        return Optional.of(PushedFilter.of(node.copy(node.getTraitSet(), inputs), remaining));
    }
}
