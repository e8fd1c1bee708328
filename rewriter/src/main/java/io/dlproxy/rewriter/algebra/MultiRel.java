package io.dlproxy.rewriter.algebra;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/** A node with any number of inputs, as Calcite's {@code SingleRel} has one. */
abstract class MultiRel extends AbstractRelNode {
    private final List<RelNode> inputs;

    MultiRel(List<RelNode> inputs, RelDataType rowType) {
        super(inputs.get(0).getCluster(), inputs.get(0).getTraitSet());
        this.inputs = new ArrayList<>(inputs);
        this.rowType = rowType;
    }

    @Override
    public final List<RelNode> getInputs() {
        return List.copyOf(inputs);
    }

    @Override
    public final void replaceInput(int position, RelNode input) {
        inputs.set(position, input);
        recomputeDigest();
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        for (int i = 0; i < inputs.size(); i++) {
            writer.input("input#" + i, inputs.get(i));
        }
        return writer;
    }
}
