package io.dlproxy.rewriter.algebra;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Materialized common table expressions, and a query that reads them. The inputs are their definitions, then the query. */
public final class With extends MultiRel {
    private final List<Cte> ctes;

    /** A CTE, and those of its scans' columns that its definition gives. */
    public record Cte(int id, ImmutableBitSet columns) {}

    public With(List<Cte> ctes, List<RelNode> inputs) {
        super(inputs, inputs.get(ctes.size()).getRowType());
        this.ctes = List.copyOf(ctes);
    }

    /** The plan below the definitions of the CTEs that it reads, if it reads any. */
    public static RelNode defineCtes(RelNode plan) {
        SortedMap<Integer, RelNode> definitions = new TreeMap<>(); // by age, so that each reads only those before it
        collect(plan, definitions);
        if (definitions.isEmpty()) {
            return plan;
        }
        return new With(
                definitions.values().stream()
                        .map(node -> new Cte(node.getId(), Algebra.columns(node)))
                        .toList(),
                Rel.concat(List.copyOf(definitions.values()), List.of(plan)));
    }

    private static void collect(RelNode node, Map<Integer, RelNode> definitions) {
        if (node instanceof CteScan scan && definitions.put(scan.cte(), scan.definition) == null) {
            collect(scan.definition, definitions);
        } else if (!(node instanceof With)) {
            node.getInputs().forEach(input -> collect(input, definitions));
        }
    }

    public List<Cte> ctes() {
        return ctes;
    }

    public RelNode query() {
        return getInput(ctes.size());
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new With(ctes, inputs);
    }
}
