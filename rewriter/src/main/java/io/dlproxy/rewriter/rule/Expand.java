package io.dlproxy.rewriter.rule;

import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Operator;
import io.dlproxy.rewriter.algebra.Rel;
import java.util.List;
import java.util.Optional;

/** Replaces an operator by its plain plan. */
final class Expand<T extends Operator> extends OperatorRule<T> {
    Expand(Class<T> matched) {
        super(matched);
    }

    @Override
    Optional<Rel> plan(T operator, List<Input> inputs, Trace trace) {
        return Optional.of(operator.plain(inputs));
    }
}
