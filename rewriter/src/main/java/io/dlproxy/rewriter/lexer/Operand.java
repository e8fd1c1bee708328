package io.dlproxy.rewriter.lexer;

import org.jspecify.annotations.Nullable;

/**
 * A value that a statement compares a column with, as it was typed, so that it can be written a second time.
 *
 * @param parameter the index of the {@code ?} between {@code before} and {@code after}, or 0 if there is none
 * @param text what it stands for, if it is a plain string
 */
public record Operand(
        Form form,
        String before,
        int parameter,
        String after,
        @Nullable String text) {
    public enum Form {
        NUMBER,
        STRING,
        /** A parameter, a variable or a cast, whose type only the database knows. */
        TYPED
    }

    public static Operand number(String digits) {
        return new Operand(Form.NUMBER, digits, 0, "", null);
    }

    @Override
    public String toString() {
        return parameter == 0 ? before : before + "?" + after;
    }
}
