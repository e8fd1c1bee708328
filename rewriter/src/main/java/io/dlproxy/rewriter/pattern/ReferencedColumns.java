package io.dlproxy.rewriter.pattern;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.bound.Tree;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Names the columns that references add to a join. A column is named after the last reference on the way to it. Of
 * columns that want one name, the nearest to the root keeps it, then the first declared. The others take in further
 * references of their way, and failing that a number.
 */
final class ReferencedColumns {
    record Named(String name, Column column) {}

    /** A column, and the references that lead to it from the root. */
    private record Reached(List<String> path, Column column) {}

    private final Dialect dialect;
    private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    private ReferencedColumns(Dialect dialect, Collection<String> own) {
        this.dialect = dialect;
        taken.addAll(own);
    }

    /** In the order of declaration, depth first. None has one of the root's {@code own} names. */
    static List<Named> of(Dialect dialect, Tree root, Collection<String> own) {
        List<Reached> all = new ArrayList<>();
        collect(root, List.of(), all);
        Map<Reached, String> names = new ReferencedColumns(dialect, own).name(all);
        return all.stream()
                .map(reached -> new Named(requireNonNull(names.get(reached)), reached.column))
                .toList();
    }

    private static void collect(Tree tree, List<String> path, List<Reached> all) {
        for (Tree.Branch branch : tree.branches()) {
            List<String> further = Rel.concat(path, List.of(branch.reference().name()));
            branch.target().added().forEach(column -> all.add(new Reached(further, column)));
            collect(branch.target(), further, all);
        }
    }

    /** All first choices are given out before any second, so that a clash renames no third column. */
    private Map<Reached, String> name(List<Reached> all) {
        List<Reached> nearestFirst = all.stream()
                .sorted(Comparator.comparingInt(reached -> reached.path.size()))
                .toList();
        Map<Reached, String> names = new HashMap<>();
        for (Reached reached : nearestFirst) {
            if (claim(firstChoice(reached))) {
                names.put(reached, firstChoice(reached));
            }
        }
        nearestFirst.forEach(reached -> names.computeIfAbsent(reached, this::fallback));
        return names;
    }

    private String firstChoice(Reached reached) {
        String name = reached.column.name();
        return bare(name).startsWith(bare(reached.path.get(reached.path.size() - 1))) ? name : prefixed(reached, 1);
    }

    private String fallback(Reached reached) {
        for (int references = 1; references <= reached.path.size(); references++) {
            if (claim(prefixed(reached, references))) {
                return prefixed(reached, references);
            }
        }
        for (int number = 2; ; number++) {
            String name = cutToFit(prefixed(reached, 1), "_" + number);
            if (claim(name)) {
                return name;
            }
        }
    }

    /** The column's name after the last so many references. */
    private String prefixed(Reached reached, int references) {
        return reached.path.stream()
                .skip((long) reached.path.size() - references)
                .map(dialect::fold)
                .collect(joining("_", "", "_" + reached.column.name()));
    }

    private String cutToFit(String name, String suffix) {
        String start = name;
        while (!dialect.syntax().fits(start + suffix)) {
            start = start.substring(0, start.offsetByCodePoints(start.length(), -1));
        }
        return start + suffix;
    }

    private boolean claim(String name) {
        return dialect.syntax().fits(name) && taken.add(name);
    }

    private static String bare(String name) {
        return Names.fold(name).replace("_", "");
    }
}
