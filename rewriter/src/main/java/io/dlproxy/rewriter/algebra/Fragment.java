package io.dlproxy.rewriter.algebra;

import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;

/**
 * An operator in one engine's own syntax. Operand {@code i} stands between texts {@code i} and {@code i + 1};
 * operands past the last text are read by the text itself and not printed.
 */
public final class Fragment extends SqlSpecialOperator {
    /** Marks its operand, and prints as that. */
    static final Fragment RAISING = new Fragment(List.of("", ""), false, SqlKind.OTHER);

    private final List<String> texts;
    private final boolean infix;

    Fragment(List<String> texts, boolean infix) {
        this(texts, infix, SqlKind.OTHER_FUNCTION);
    }

    private Fragment(List<String> texts, boolean infix, SqlKind kind) {
        super(String.join("\0", texts), kind);
        this.texts = texts;
        this.infix = infix;
    }

    /** Whether the expression is SQL of the user's own, which finds its columns by their names. */
    public static boolean readsByName(RexNode node) {
        return node instanceof RexCall call
                && call.getOperator() instanceof Fragment fragment
                && call.getOperands().size() >= fragment.texts.size();
    }

    /** Whether the expression holds a check, which must not come to run on more rows. */
    public static boolean mayRaise(RexNode node) {
        return node instanceof RexCall call
                && (call.getOperator().equals(RAISING)
                        || call.getOperands().stream().anyMatch(Fragment::mayRaise));
    }

    public List<String> texts() {
        return texts;
    }

    /** Whether it needs parentheses to be another operator's operand. */
    public boolean isInfix() {
        return infix;
    }
}
