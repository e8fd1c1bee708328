package io.dlproxy.rewriter.algebra;

import io.dlproxy.catalog.table.Column;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;

/** An {@link Operator} in a plan. */
public final class OperatorNode extends MultiRel {
    private final Operator operator;
    private final List<List<Column>> inputColumns;

    private OperatorNode(
            Operator operator, List<List<Column>> inputColumns, List<RelNode> inputs, RelDataType rowType) {
        super(inputs, rowType);
        this.operator = operator;
        this.inputColumns = inputColumns;
    }

    /** The operator's rows, under these fields. */
    public static Rel of(Operator operator, List<Input> inputs, List<Field> fields) {
        return new Rel(
                new OperatorNode(
                        operator,
                        inputs.stream().map(Input::columns).toList(),
                        inputs.stream().map(Input::node).toList(),
                        Algebra.rowType(fields)),
                fields);
    }

    public Operator operator() {
        return operator;
    }

    public List<Input> inputs() {
        List<RelNode> nodes = getInputs();
        return IntStream.range(0, nodes.size())
                .mapToObj(i -> new Input(inputColumns.get(i), nodes.get(i)))
                .toList();
    }

    /** Another operator with the same inputs and columns. */
    public OperatorNode with(Operator other) {
        return new OperatorNode(other, inputColumns, getInputs(), getRowType());
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new OperatorNode(operator, inputColumns, inputs, getRowType());
    }

    @Override
    public String getRelTypeName() {
        return operator.describe();
    }
}
