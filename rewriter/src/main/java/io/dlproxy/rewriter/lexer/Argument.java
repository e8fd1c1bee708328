package io.dlproxy.rewriter.lexer;

/** An argument of a virtual object. */
public sealed interface Argument {
    record Literal(String text) implements Argument {}

    /** A {@code ?}, by its index in the statement, from 1. */
    record Parameter(int index) implements Argument {}

    /** A parameter that the engine knows by name or number, such as {@code @at} or {@code $1}. */
    record Variable(String name) implements Argument {}
}
