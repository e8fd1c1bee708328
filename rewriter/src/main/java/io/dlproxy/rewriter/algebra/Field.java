package io.dlproxy.rewriter.algebra;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.table.Column;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** A column of a relation. It is known by its identity; the name only makes the SQL readable. */
public final class Field implements Expr {
    private final String name;
    private final @Nullable Expr definition;
    private final @Nullable Column column;

    private Field(String name, @Nullable Expr definition, @Nullable Column column) {
        this.name = name;
        this.definition = definition;
        this.column = column;
    }

    /** A field that the first projection to list it computes. */
    public static Field of(String name, Expr definition) {
        return new Field(name, definition, null);
    }

    /** A field that a scan or an operator gives, in the column's type. */
    public static Field of(Column column) {
        return new Field(column.name(), null, column);
    }

    /** A field that an operator gives, whose type no rule needs. */
    public static Field named(String name) {
        return new Field(name, null, null);
    }

    /** Fresh fields for the same values, so that one query can read a relation twice. */
    public static List<Field> copies(List<Field> fields) {
        return fields.stream().map(field -> of(field.name, field)).toList();
    }

    public String name() {
        return name;
    }

    /** A field of this name, whose definition is derived from this one's. */
    public Field map(UnaryOperator<Expr> change) {
        return of(name, change.apply(definition()));
    }

    Expr definition() {
        return requireNonNull(definition, () -> name + " is not in scope");
    }

    RelDataType declaredType() {
        return column == null ? Algebra.ANY : Algebra.typeOf(column);
    }

    @Override
    public RexNode in(Scope scope) {
        return scope.resolve(this);
    }
}
