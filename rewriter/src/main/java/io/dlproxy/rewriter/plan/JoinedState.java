package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.eq;

import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.bound.Tree;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.OperatorNode;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import java.util.ArrayList;
import java.util.List;

/** The valid row of each key at one moment, with that of each key that it refers to. Its columns are the business columns. */
public record JoinedState(PlanBuilder planner, Tree tree, PointInTime point) implements ReferenceJoin {
    private record State(Rel rel, LatestRow.Rows own, List<Field> referenced) {}

    public Rel rows() {
        return OperatorNode.of(
                this,
                JoinTree.scans(planner, tree),
                Rel.concat(tree.psa().business().stream().map(Field::of).toList(), JoinTree.referencedFields(tree)));
    }

    @Override
    public Rel plain(List<Input> inputs) {
        State root = state(JoinTree.of(tree, inputs));
        return root.rel.select(Rel.concat(root.own.stored().row.get(tree.psa().business()), root.referenced));
    }

    private State state(JoinTree node) {
        Psa psa = node.tree().psa();
        LatestRow.Rows valid = LatestRow.validAt(planner, psa, node.rows(), point);
        TableScan row = valid.stored().row;
        Rel rel = valid.live();
        List<Field> referenced = new ArrayList<>();
        for (JoinTree.Edge reference : node.references()) {
            Tree.Branch branch = reference.branch();
            State target = state(reference.target());
            // Naming the keys that are looked up keeps PostgreSQL from repeating the join inside each lookup.
            Field present = psa.key().get(0).nullable()
                    ? row.get(branch.columns().get(0))
                    : valid.key().get(0);
            rel = rel.leftJoin(
                    target.rel.as("referenced"),
                    eq(target.own.key(), planner.foreignKey(branch, row::get)),
                    planner.scalars.spanJoins().rare(present));
            referenced.addAll(
                    Rel.concat(target.own.stored().row.get(branch.target().added()), target.referenced));
        }
        return new State(rel, valid, referenced);
    }

    @Override
    public List<Integer> key() {
        return tree.psa().key().stream().map(tree.psa().business()::indexOf).toList();
    }

    @Override
    public String describe() {
        return "JoinedState";
    }
}
