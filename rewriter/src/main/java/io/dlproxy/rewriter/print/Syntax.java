package io.dlproxy.rewriter.print;

/** What an engine spells in its own way within a SELECT. */
public interface Syntax {
    String quote(String identifier);

    String literal(String text);

    /** The keywords that join a derived table which reads the row to its left. */
    String lateralJoin(boolean outer);

    /** What follows such a derived table. */
    String lateralCondition(boolean outer);

    /** Whether the first row is asked for with {@code TOP}, and not with {@code LIMIT}. */
    boolean hasTop();

    /** Whether NULL always sorts lowest, so that no {@code NULLS FIRST} is needed. */
    boolean sortsNullLowest();

    /** The longest identifier, in bytes of UTF-8 or in characters, whichever the engine counts. */
    boolean fits(String identifier);
}
