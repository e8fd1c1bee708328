package io.dlproxy.rewriter.rule;

import io.dlproxy.catalog.Conventions;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.plan.Delta;
import io.dlproxy.rewriter.rule.ColumnPredicate.Test;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Leaves out the half of a delta whose indicators the statement rules out. */
final class DeltaByIndicator extends Rule<PushedFilter> {
    DeltaByIndicator() {
        super(PushedFilter.class);
    }

    @Override
    Optional<RelNode> apply(PushedFilter filter, Trace trace) {
        Delta delta = filter.operator(Delta.class).orElse(null);
        if (delta == null || delta.part() != Delta.Part.ALL) {
            return Optional.empty();
        }
        Conventions.Indicators known =
                delta.extract().psa().object().conventions().indicators();
        Optional<Test> noUpserts = excluding(filter, delta, known.insert(), known.update());
        return noUpserts.or(() -> excluding(filter, delta, known.delete())).map(test -> {
            trace.note((noUpserts.isPresent() ? "compared no values, and looked only" : "did not look")
                    + " for keys that the source lacks, because of " + test.filter());
            return filter.absorbedBy(
                    delta.only(noUpserts.isPresent() ? Delta.Part.DELETES : Delta.Part.UPSERTS), List.of(test));
        });
    }

    /** A test that none of these indicators passes. */
    private static Optional<Test> excluding(PushedFilter filter, Delta delta, String... indicators) {
        return filter.tests().stream()
                .filter(test -> test.isOn(delta.indicator())
                        && test.predicate().type.kind() == ColumnType.Kind.TEXT
                        && test.filter().comparison() == ColumnFilter.Comparison.IN
                        && test.filter().operands().stream()
                                .allMatch(operand ->
                                        Stream.of(indicators).allMatch(indicator -> differ(operand.text(), indicator))))
                .findFirst();
    }

    /** Only plain words are told apart, as every collation does. */
    private static boolean differ(@Nullable String a, String b) {
        return a != null && (a + b).matches("[A-Za-z]+") && !a.equalsIgnoreCase(b);
    }
}
