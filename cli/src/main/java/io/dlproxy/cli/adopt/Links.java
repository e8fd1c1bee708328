package io.dlproxy.cli.adopt;

import io.dlproxy.catalog.Names;
import io.dlproxy.cli.adopt.DraftObject.Link;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Turns foreign keys into references, as far as the joins that result can be read. */
record Links(Draft draft) {
    /** Finds what a join from an object would be refused for. */
    @FunctionalInterface
    interface Trial<E extends Exception> {
        Optional<String> problem(DraftObject root) throws E;
    }

    /**
     * Adds a reference, or a note on why not.
     *
     * @param columns the referring PSA's column for each of the target PSA's
     * @param given its name, or empty to derive one
     */
    <E extends Exception> void add(
            DraftObject from, DraftObject to, Map<String, String> columns, String given, Trial<E> trial) throws E {
        Map<String, String> byTarget = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        byTarget.putAll(columns);
        String leftOut = "No reference from " + columns.values() + " to " + to.name + ": ";
        if (byTarget.size() != to.key.size() || !byTarget.keySet().containsAll(to.key)) {
            from.notes.add(leftOut + "it leads to " + columns.keySet() + ", which is not that object's key.");
            return;
        }
        List<String> own = to.key.stream().map(byTarget::get).toList();
        if (from.references.stream()
                .anyMatch(link -> link.target().equals(to) && link.columns().equals(own))) {
            return;
        }
        if (reaches(to, from)) {
            from.notes.add(leftOut + "it would form a cycle. To join it, add it with a `select:`.");
            return;
        }
        from.references.add(new Link(unusedName(from, !given.isEmpty() ? given : role(own, to)), to, own));
        Optional<String> problem = problem(from, trial);
        if (problem.isPresent()) {
            from.references.remove(from.references.size() - 1);
            from.notes.add(leftOut + problem.get());
        }
    }

    private static String unusedName(DraftObject from, String wanted) {
        List<String> taken =
                from.references.stream().map(link -> Names.fold(link.name())).toList();
        String name = wanted;
        for (int number = 2; taken.contains(Names.fold(name)); number++) {
            name = wanted + "_" + number;
        }
        return name;
    }

    /** A column such as billing_address_id names its role, unless it only repeats the target's key. */
    private static String role(List<String> columns, DraftObject target) {
        String role = columns.get(0).replaceFirst("(?i:_(id|code|key|nr))$|(?<=\\p{Ll})I[Dd]$", "");
        return columns.size() > 1 || role.isEmpty() || role.equals(columns.get(0)) ? target.name : role;
    }

    private <E extends Exception> Optional<String> problem(DraftObject changed, Trial<E> trial) throws E {
        for (DraftObject root : draft.objects) {
            if (reaches(root, changed)) {
                Optional<String> problem = trial.problem(root);
                if (problem.isPresent()) {
                    return problem;
                }
            }
        }
        return Optional.empty();
    }

    private static boolean reaches(DraftObject from, DraftObject to) {
        return from.equals(to) || from.references.stream().anyMatch(link -> reaches(link.target(), to));
    }
}
