package io.dlproxy.rewriter.rule;

import java.util.Map;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;

/** Pushes a key filter below windows that are all partitioned by that column. Calcite's own would need windows as nodes. */
final class KeyFilterWindowTranspose extends KeyFilterTranspose<Project> {
    KeyFilterWindowTranspose() {
        super(Project.class);
    }

    @Override
    Map<Integer, RexNode> below(Project project, RexNode value) {
        if (!(value instanceof RexInputRef column) || !project.containsOver()) {
            return Map.of();
        }
        RexNode source = project.getProjects().get(column.getIndex());
        return project.getProjects().stream().allMatch(other -> partitionsBy(other, source))
                ? Map.of(0, source)
                : Map.of();
    }

    private static boolean partitionsBy(RexNode expression, RexNode column) {
        if (expression instanceof RexOver over) {
            return over.getWindow().partitionKeys.contains(column);
        }
        return !(expression instanceof RexCall call)
                || call.getOperands().stream().allMatch(operand -> partitionsBy(operand, column));
    }
}
