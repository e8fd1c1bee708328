package io.dlproxy.cli.adopt;

import io.dlproxy.catalog.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Follows each column of a PSA back through one or two mappings, and states where it comes from. */
record MappedColumns(DraftObject object) {
    private static final Pattern QUOTED = Pattern.compile("N?'((?:[^']++|'')*+)'");
    private static final Pattern EXPRESSION = Pattern.compile("(?i)['(@]|^(NULL|CURRENT_\\w+|\\w+_USER)$");

    /** {@code chain} starts with the mapping into the PSA, and ends with the one that reads what loads will read. */
    void follow(List<ObjectMapping> chain) {
        Set<String> read = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<Map<String, List<Json>>> steps = chain.stream()
                .map(ObjectMapping::items)
                .filter(items -> !items.isEmpty())
                .toList();
        if (object.source != null) {
            ObjectMapping.columns(chain.get(chain.size() - 1).sources().get(0)).forEach(object::ignoreIfTechnical);
        }
        if (steps.isEmpty()) {
            return;
        }
        for (String column : steps.get(0).keySet()) {
            if (!object.isTechnical(column)) {
                origin(column, steps).ifPresent(read::add);
            }
        }
        for (ObjectMapping mapping : chain) {
            ObjectMapping.columns(mapping.target()).stream()
                    .filter(column -> !steps.get(0).containsKey(column) && !read.contains(column))
                    .forEach(this::unmapped);
        }
        ObjectMapping.columns(chain.get(chain.size() - 1).sources().get(0)).stream()
                .filter(column -> !read.contains(column) && !object.constants.containsKey(column))
                .forEach(this::unmapped);
    }

    private Optional<String> origin(String column, List<Map<String, List<Json>>> steps) {
        List<String> names = new ArrayList<>(List.of(column));
        for (Map<String, List<Json>> step : steps) {
            List<Json> items = step.getOrDefault(names.get(names.size() - 1), List.of());
            if (items.isEmpty()) {
                if (!object.constants.containsKey(column)) {
                    ignore(column, "no mapping fills it.");
                }
                return Optional.empty();
            }
            if (isComputed(items)) {
                object.forgetGuess(column);
                object.withholdInput("The metadata computes " + column + ", which loads do not", false);
                ignore(column, "no table delivers it. Take it out of `ignore:` when the view does.");
                return Optional.empty();
            }
            if (items.get(0).get("isHardCodedValue").is("true")) {
                object.forgetGuess(column);
                object.constants.put(
                        column,
                        QUOTED.matcher(items.get(0).name()).replaceFirst("$1").replace("''", "'"));
                return Optional.empty();
            }
            names.add(items.get(0).name());
        }
        String origin = names.get(names.size() - 1);
        if (object.source != null || !object.constants.containsKey(column)) {
            object.forgetGuess(column);
            if (!origin.equalsIgnoreCase(column)) {
                object.columns.put(column, origin);
            }
        }
        if (object.landing != null && !Names.contains(List.of(column, origin), names.get(1))) {
            object.notes.add(object.landing + " is left out as the landing table: its " + names.get(1)
                    + " is named as in neither the source nor the PSA.");
            object.landing = null;
        }
        return Optional.of(origin);
    }

    /** A hard-coded value may be SQL too, such as {@code GETDATE()}, where a constant is only ever text. */
    private static boolean isComputed(List<Json> items) {
        Json item = items.get(0);
        return items.size() > 1
                || ObjectMapping.isQuery(item)
                || (item.get("isHardCodedValue").is("true")
                        && !QUOTED.matcher(item.name()).matches()
                        && EXPRESSION.matcher(item.name()).find());
    }

    private void unmapped(String column) {
        if (!object.isTechnical(column) && !object.constants.containsKey(column)) {
            ignore(column, "it is not mapped all the way from the source to the PSA.");
        }
    }

    private void ignore(String column, String reason) {
        if (object.ignore.add(column)) {
            object.notes.add(column + " is ignored: " + reason);
        }
    }
}
