package io.dlproxy.rewriter.algebra;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** A column of a relation. It is known by its identity; the name only makes the SQL readable. */
public final class Field implements Expr {
    private final String name;
    private final @Nullable Expr definition;

    Field(String name, @Nullable Expr definition) {
        this.name = name;
        this.definition = definition;
    }

    /** A field that the first projection to list it computes. */
    public static Field of(String name, Expr definition) {
        return new Field(name, definition);
    }

    /** Fresh fields for the same values, so that one query can read a relation twice. */
    public static List<Field> copies(List<Field> fields) {
        return fields.stream().map(field -> of(field.name, field)).toList();
    }

    public String name() {
        return name;
    }

    Expr definition() {
        return requireNonNull(definition, () -> name + " is not in scope");
    }

    @Override
    public RexNode in(Scope scope) {
        return scope.resolve(this);
    }
}
