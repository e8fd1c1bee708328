package io.dlproxy.rewriter.step;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Steps, their clean-up, and the result, planned for one object.
 *
 * @param cleanUp drops the temporary tables, and gives the caller's settings back
 * @param query gives the result once the steps have run, or is null if the result is the row of counts
 * @param onFailure in a stored procedure, logs a failure once the steps are rolled back
 */
public record Script(
        String object,
        Setup setup,
        List<Step> steps,
        List<Step.Action> cleanUp,
        @Nullable String query,
        Step.@Nullable Action onFailure) {
    /** The first column of the row of counts. */
    public static final String OBJECT = "OBJECT";

    /** Its other columns. */
    public static final List<String> COUNTS = List.of("NEW_ROWS", "CHANGED_ROWS", "DELETED_ROWS");

    /** The steps that create or alter tables. */
    public List<Step> definitions() {
        return steps.stream().filter(Step.Define.class::isInstance).toList();
    }

    /** The steps, and then the clean-up. */
    public List<Step> allSteps() {
        return Stream.<Step>concat(steps.stream(), cleanUp.stream()).toList();
    }

    /** This script with a check before its first step and after its last. */
    public Script between(Step.Check check) {
        List<Step> checked = new ArrayList<>(steps);
        checked.add(0, check);
        checked.add(check);
        return new Script(object, setup, checked, cleanUp, query, onFailure);
    }
}
