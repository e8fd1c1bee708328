package io.dlproxy.rewriter.plan;

import io.dlproxy.catalog.bound.Tree;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Input;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A PSA with all that it references, and the rows that a join reads of each. */
public record JoinTree(Tree tree, Input rows, List<Edge> references) {
    public record Edge(Tree.Branch branch, JoinTree target) {}

    /** A scan of each table, depth first. */
    static List<Input> scans(PlanBuilder planner, Tree tree) {
        List<Input> scans = new ArrayList<>(List.of(Input.of(planner.read(tree.psa()))));
        tree.branches().forEach(branch -> scans.addAll(scans(planner, branch.target())));
        return scans;
    }

    /** From inputs in the order of {@link #scans}. */
    public static JoinTree of(Tree tree, List<Input> inputs) {
        return take(tree, new ArrayDeque<>(inputs));
    }

    private static JoinTree take(Tree tree, Deque<Input> inputs) {
        Input own = inputs.pop();
        List<Edge> references = new ArrayList<>();
        tree.branches().forEach(branch -> references.add(new Edge(branch, take(branch.target(), inputs))));
        return new JoinTree(tree, own, references);
    }

    /** A field for each column that the references add, depth first. */
    static List<Field> referencedFields(Tree tree) {
        List<Field> fields = new ArrayList<>();
        for (Tree.Branch branch : tree.branches()) {
            branch.target().added().forEach(column -> fields.add(Field.named(column.name())));
            fields.addAll(referencedFields(branch.target()));
        }
        return fields;
    }
}
