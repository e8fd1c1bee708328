package io.dlproxy.rewriter.rule;

import java.util.Optional;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;

/** Drops a copy of the statement's filters that has narrowed nothing. The statement still applies them. */
final class RedundantFilterRemoval extends Rule<PushedFilter> {
    private final Predicate<PushedFilter> redundant;

    RedundantFilterRemoval(Predicate<PushedFilter> redundant) {
        super(PushedFilter.class);
        this.redundant = redundant;
    }

    @Override
    Optional<RelNode> apply(PushedFilter filter, Trace trace) {
        if (!redundant.test(filter)) {
            return Optional.empty();
        }
        filter.tests()
                .forEach(test -> trace.note(
                        "left " + test.filter() + " to the database, as it could change which rows are compared"));
        return Optional.of(filter.getInput());
    }
}
