package io.dlproxy.rewriter.dialect;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import java.util.List;
import java.util.Optional;

/** An engine's type system: which type holds the values of which. */
public interface Types {

    /** A common type for both that loses nothing. Either {@code stored} is text, or both are binary. */
    ColumnType commonStringType(ColumnType source, ColumnType stored);

    /** The type of {@code stored}, made long enough for {@code source}. Both are text, or both binary. It keeps its collation and padding. */
    default ColumnType widerString(ColumnType stored, ColumnType source) {
        return stored;
    }

    /** The engine's widest type of a numeric or temporal kind; a decimal has at least that scale. */
    ColumnType widest(Kind kind, int scale);

    /** Whether {@code wide} has the precision and scale for {@code narrow}. Both are numbers, or both temporal. */
    default boolean holds(ColumnType wide, ColumnType narrow) {
        return wide.holds(narrow);
    }

    /** Whether {@code wide}, which {@link #holds} the digits of {@code narrow}, has its range too. */
    default boolean covers(ColumnType wide, ColumnType narrow) {
        if (wide.kind() == Kind.FLOAT) {
            return narrow.kind() == Kind.FLOAT || narrow.size() <= 15;
        }
        return wide.name().endsWith("money")
                ? narrow.kind() != Kind.DECIMAL && wide.size() - wide.scale() > narrow.size()
                : wide.kind() != Kind.INTEGER || wide.size() > narrow.size();
    }

    /** The type at whose precision two values of the common type count as equal. */
    default ColumnType comparedAs(ColumnType source, ColumnType stored, ColumnType common) {
        return common;
    }

    /** Whether an implicit conversion to a finer timestamp adds digits that are not zero. */
    default boolean widensInexactly(ColumnType type) {
        return false;
    }

    /** Whether two different values of the type can have the same {@link Strings#text}. */
    default boolean hasAmbiguousText(ColumnType type) {
        return false;
    }

    /** The names of a nested type's fields. */
    default List<String> fields(ColumnType type) {
        return List.of();
    }

    /** Whether comparing an {@code indexed} column with a {@code value} is sargable, and so can seek. */
    default boolean seeks(ColumnType value, ColumnType indexed) {
        return value.name().equals(indexed.name());
    }

    /** The types of a key, narrowed as far as an index needs that; absent if none can hold it. */
    default Optional<List<ColumnType>> indexable(List<ColumnType> key, boolean primary) {
        return Optional.of(key);
    }
}
