package io.dlproxy.rewriter.dialect;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.coalesce;
import static io.dlproxy.rewriter.algebra.Exprs.predicate;
import static io.dlproxy.rewriter.algebra.Exprs.string;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.DataObject.Interval;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An engine's types and functions. */
public interface Scalars {
    /** A type for the values of both that loses nothing. At least {@code stored} is text, or both are binary. */
    ColumnType holdingStrings(ColumnType source, ColumnType stored);

    /** The engine's widest type of a numeric or temporal kind; a decimal has at least that scale. */
    ColumnType widest(Kind kind, int scale);

    /** Whether every value of {@code narrow} keeps all its digits in {@code wide}; both are numbers, moments or times. */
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

    /** The types of a key, narrowed as far as an index needs that; absent if none can hold it. */
    default Optional<List<ColumnType>> indexable(List<ColumnType> key, boolean primary) {
        return Optional.of(key);
    }

    /** The names of a nested type's fields. */
    default List<String> fields(ColumnType type) {
        return List.of();
    }

    /** For a list, range or struct of timestamps with a zone, the condition under which its casts read them in UTC. */
    default Optional<Expr> castsInUtc(ColumnType type) {
        return Optional.empty();
    }

    /** Whether two values of the type can have one {@link #text}. */
    default boolean hasAmbiguousText(ColumnType type) {
        return false;
    }

    /** The type at whose precision two values that are held as {@code held} count as equal. */
    default ColumnType comparedAs(ColumnType source, ColumnType stored, ColumnType held) {
        return held;
    }

    /** Whether the engine gives a timestamp of this type further digits when it meets a finer one. */
    default boolean widensInexactly(ColumnType type) {
        return false;
    }

    /** A finest timestamp with those digits, if such a type can hold it; else as it is. */
    default Expr asWidened(Expr timestamp) {
        return timestamp;
    }

    /** A parameter or variable as a timestamp in the clock. {@code inUtc} promises that any offset it has is zero. */
    Expr moment(Expr value, Clock clock, boolean inUtc);

    /** Whether an index on a column of type {@code indexed} serves a comparison with a {@code value}. */
    default boolean seeks(ColumnType value, ColumnType indexed) {
        return value.name().equals(indexed.name());
    }

    Expr collate(Expr text, @Nullable String collation);

    /** A column's text, of that type already, moved into the type's collation. */
    default Expr recollate(Expr text, ColumnType type) {
        return collate(text, type.collation());
    }

    /** The value as text that loses nothing, in a collation that compares every character. */
    Expr text(Expr value, ColumnType type);

    /** The value in a form that can be sorted, lagged and given to {@link #anyDiffers}. */
    Expr comparable(Expr value, ColumnType type);

    /** Whether any pair differs at all; NULL differs from everything but NULL. */
    Expr anyDiffers(List<Compared> pairs);

    /** Two {@link #comparable} values of one type. With {@code padded}, trailing blanks or zeros mean nothing. */
    record Compared(Expr left, Expr right, ColumnType type, boolean padded, boolean nullable) {
        /** For values that may be NULL even though their columns may not. */
        public Compared orNull() {
            return new Compared(left, right, type, padded, true);
        }
    }

    /** A {@link #comparable} value, with what {@link Compared} needs to know of it. */
    record Operand(Expr value, String name, ColumnType type, boolean padded) {}

    /** The operands in the form that a window fetches fastest from the row before. Some differ there if any differs here. */
    default List<Operand> bundled(List<Operand> operands) {
        return operands;
    }

    /** A condition that follows from {@code key = value}, and that an index on the key serves where it cannot serve that. */
    default Expr mayEqual(Expr key, ColumnType type, Expr value) {
        return Exprs.TRUE;
    }

    /** Equality under which NULL equals NULL, in a form that the engine can hash. */
    default Expr notDistinct(Expr a, Expr b) {
        return predicate(a, " IS NOT DISTINCT FROM ", b);
    }

    /** All of the texts, none cut off; {@code length} bounds the result. */
    Expr concat(List<Expr> texts, long length);

    /** A value, its {@link #text}, and the most characters which that can have. */
    record Spelled(Expr value, Expr text, long length) {}

    /** Each value as its text's length, a colon and its text, or NULL as a hyphen; one after the other. */
    default Expr lengthPrefixed(List<Spelled> values) {
        List<Expr> pieces = new ArrayList<>();
        long length = 0;
        for (Spelled value : values) {
            long bound = value.length + 11;
            pieces.add(coalesce(concat(List.of(lengthText(value.text), string(":"), value.text), bound), string("-")));
            length += bound;
        }
        return concat(pieces, length);
    }

    /** The length of a text as text, trailing blanks included. */
    Expr lengthText(Expr text);

    /** The number of a text's characters. Trailing blanks may or may not count. */
    Expr length(Expr text);

    /** A hash as its 16 bytes, and as upper-case hexadecimal digits. */
    record Digest(Expr bytes, Expr digits) {}

    /** MD5 over the text in the engine's own encoding. */
    Digest md5(Expr text);

    /** MD5 over the text as UTF-16LE. */
    Digest md5OfUtf16(Expr text);

    /** The first 100 characters of the text that the engine gives the value by default. */
    Expr defaultText(Expr value, ColumnType type);

    /** Bytes as upper-case hexadecimal digits. */
    Expr hex(Expr bytes, int length);

    default Expr uuid(Digest digest) {
        return cast(digest.digits, "uuid");
    }

    /** A date or timestamp as a timestamp without zone; one with a zone, in UTC. */
    Expr timestamp(Expr value, ColumnType type);

    /** A timestamp that no other is before. */
    Expr earliest();

    /** The present as a query sees it: the same throughout, and safe to plan in parallel. */
    Expr now(Clock clock);

    /** The present when this statement began, which may be long after its transaction did. */
    default Expr statementTime(Clock clock) {
        return now(clock);
    }

    Expr plus(Expr timestamp, Duration time);

    /** A timestamp in the clock, as one with a zone. */
    Expr toInstant(Expr timestamp, Clock clock);

    /** A timestamp with a zone, as the clock shows it. */
    Expr toLocal(Expr instant, Clock clock);

    /** The same instant at the offset that the clock has then, on an engine that stores offsets. */
    default Expr atOffsetOf(Expr instant, Clock clock) {
        return instant;
    }

    /** A cast between related types that the value is known to survive. */
    default Expr exactCast(Expr value, ColumnType from, ColumnType to) {
        boolean truthAsNumber = from.kind() == Kind.BOOLEAN && to.kind().isNumber();
        return cast(truthAsNumber ? cast(value, "int") : value, to.declaration());
    }

    /** A cast between any types, which gives NULL rather than an error. It may still cut or round. */
    Expr tryCast(Expr value, ColumnType from, ColumnType to);

    /** The start of the interval that holds the timestamp. Weeks start on Monday. */
    Expr truncate(Expr timestamp, Interval interval);

    Errors errors();

    SpanJoins spanJoins();
}
