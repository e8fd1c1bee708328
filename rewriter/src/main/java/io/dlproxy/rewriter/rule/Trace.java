package io.dlproxy.rewriter.rule;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptListener;

/** The rules that fired, in their order, and in sentences what they decided. */
public final class Trace implements RelOptListener {
    private final Map<String, Set<String>> fired = new LinkedHashMap<>();
    private final List<String> pending = new ArrayList<>();

    /** Keeps a decision of the rule that is about to fire. */
    void note(String decision) {
        pending.add(decision);
    }

    /** A line for each decision, after its rule's name, or that name alone. */
    public List<String> lines() {
        return fired.entrySet().stream()
                .flatMap(rule -> rule.getValue().isEmpty()
                        ? Stream.of(rule.getKey())
                        : rule.getValue().stream().map(decision -> rule.getKey() + ": " + decision))
                .toList();
    }

    @Override
    public void ruleProductionSucceeded(RuleProductionEvent event) {
        fired.computeIfAbsent(event.getRuleCall().getRule().toString(), rule -> new LinkedHashSet<>())
                .addAll(pending);
        pending.clear();
    }

    @Override
    public void relEquivalenceFound(RelEquivalenceEvent event) {}

    @Override
    public void ruleAttempted(RuleAttemptedEvent event) {}

    @Override
    public void relDiscarded(RelDiscardedEvent event) {}

    @Override
    public void relChosen(RelChosenEvent event) {}
}
