package io.dlproxy.rewriter.value;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.ne;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.string;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.dialect.Scalars;
import io.dlproxy.rewriter.dialect.Scalars.Compared;
import java.util.List;
import java.util.Objects;

/**
 * How a source's column meets the column that stores it. Both sides are <em>held</em> in a type that loses nothing of
 * either, under the stored column's collation, so that no change hides behind a cut or a rounding.
 */
public final class Conversion {
    private final Scalars scalars;
    private final Column source;
    private final Column stored;
    private final ColumnType held;
    /** The type in which a held value is spelled for a checksum. */
    private final ColumnType spelled;

    public Conversion(Scalars scalars, Column source, Column stored) {
        this.scalars = scalars;
        this.source = source;
        this.stored = stored;
        this.spelled = holding(source.type(), stored.type());
        this.held = meetsWidened() ? scalars.widest(Kind.TIMESTAMP, 0) : spelled;
    }

    /** Whether the engine adds digits to a stored value before it compares that with the source's. */
    private boolean meetsWidened() {
        return scalars.widensInexactly(stored.type())
                && spelled.kind() == Kind.TIMESTAMP
                && !spelled.name().equals(stored.type().name());
    }

    private ColumnType holding(ColumnType from, ColumnType to) {
        if (to.kind() == Kind.TEXT || (to.kind() == Kind.BINARY && from.kind() == Kind.BINARY)) {
            return scalars.holdingStrings(from, to);
        }
        boolean related = (from.kind().isNumber() && to.kind().isNumber())
                || (from.kind().isMoment() && to.kind().isMoment())
                || (from.kind() == Kind.TIME && to.kind() == Kind.TIME);
        if (related && to.kind() == Kind.FLOAT && from.kind() != Kind.FLOAT && from.size() > 15) {
            return from; // more digits than any float keeps
        }
        if (!related || from.declaration().equals(to.declaration()) || scalars.holds(to, from)) {
            return to;
        }
        if (scalars.holds(from, to)) {
            return from;
        }
        Kind wider = from.kind().compareTo(to.kind()) > 0 ? from.kind() : to.kind();
        return scalars.widest(wider, Math.max(from.scale(), to.scale()));
    }

    public Column source() {
        return source;
    }

    public Column stored() {
        return stored;
    }

    public ColumnType held() {
        return held;
    }

    /** The source's value, held. */
    public Expr ofSource(Expr value) {
        ColumnType from = source.type();
        boolean parsed = from.kind() == Kind.TEXT
                && (held.kind().isNumber() || held.kind().isMoment());
        return parsed ? parse(value) : meetsWidened() ? scalars.asWidened(convert(value, from)) : convert(value, from);
    }

    /** The stored value, held. */
    public Expr ofStored(Expr value) {
        return convert(value, stored.type());
    }

    /** Text as a number or moment, unless the cast would drop digits of it, or make up a value for a blank. */
    private Expr parse(Expr text) {
        Kind kind = held.kind() == Kind.TIMESTAMP_TZ
                ? Kind.TIMESTAMP_TZ
                : held.kind().isMoment() ? Kind.TIMESTAMP : Kind.DECIMAL;
        ColumnType finest = scalars.widest(kind, Math.max(0, 38 - (held.size() - held.scale())));
        Expr fine = cast(text, finest.declaration());
        boolean mayRound = held.kind() != Kind.FLOAT
                && held.kind() != Kind.BOOLEAN
                && !held.declaration().equals(finest.declaration())
                && scalars.holds(finest, held);
        // By way of the finest timestamp, which alone reads a date alike in every language.
        Expr parsed = cast(mayRound && held.kind().isMoment() ? fine : text, held.declaration());
        Expr rounds =
                mayRound ? ne(scalars.widensInexactly(held) ? scalars.asWidened(fine) : fine, parsed) : Exprs.FALSE;
        Expr check = new Checks(scalars)
                .failIf(
                        or(eq(sql("RTRIM(", scalars.text(text, source.type()), ")"), string("")), rounds),
                        "the value ",
                        scalars.text(text, source.type()),
                        " does not fit " + stored.name() + " " + held.declaration()
                                + ". Widen the column, or correct the value.");
        return when(eq(check, number(0)), parsed, Exprs.NULL);
    }

    private Expr convert(Expr value, ColumnType from) {
        if (held.kind() == Kind.TEXT) {
            if (from.kind() != Kind.TEXT) {
                return scalars.collate(cast(scalars.text(value, from), held.declaration()), held.collation());
            }
            Expr typed = from.name().equals(held.name()) ? value : cast(value, held.declaration());
            return Objects.equals(from.collation(), held.collation()) ? typed : scalars.recollate(typed, held);
        }
        if (from.declaration().equals(held.declaration()) || areIntegers(from, held)) {
            return value;
        }
        boolean truthAsNumber = from.kind() == Kind.BOOLEAN && held.kind().isNumber();
        return cast(truthAsNumber ? cast(value, "int") : value, held.declaration());
    }

    /** Whether storing a source value could cut or round it. */
    public boolean mayLose() {
        ColumnType to = stored.type();
        return switch (to.kind()) {
            case TEXT -> source.type().textLength() > to.size() || !scalars.seeks(held, to);
            case BINARY -> source.type().size() > to.size();
            default -> !held.declaration().equals(to.declaration());
        };
    }

    /** Whether this source value would not come back from its column as it went in. */
    public Expr misfits(Expr value) {
        Expr back = ofStored(scalars.tryCast(ofSource(value), stored.type()));
        return scalars.anyDiffers(
                List.of(compare(comparable(ofSource(value)), comparable(back)).orNull()));
    }

    /** A source value that fits, in the stored column's type. */
    public Expr store(Expr value) {
        boolean assignable = held.kind() == Kind.TEXT || held.kind() == Kind.BINARY || !mayLose();
        return assignable
                ? ofSource(value)
                : cast(ofSource(value), stored.type().declaration());
    }

    /** A held value in the form that {@link #compare} takes. */
    public Expr comparable(Expr value) {
        ColumnType compared = scalars.comparedAs(source.type(), stored.type(), held);
        return scalars.comparable(
                compared.declaration().equals(held.declaration()) ? value : cast(value, compared.declaration()),
                compared);
    }

    public Compared compare(Expr a, Expr b) {
        return new Compared(a, b, held, isPadded(), source.nullable() || stored.nullable());
    }

    /** A held value as text that is the same for equal values, and for no others. */
    public Expr text(Expr value) {
        Expr text = scalars.text(held.equals(spelled) ? value : cast(value, spelled.declaration()), spelled);
        return held.kind() == Kind.TEXT && isPadded() ? sql("RTRIM(", text, ")") : text;
    }

    boolean isPadded() {
        return source.type().isPadded() || stored.type().isPadded();
    }

    /** Whether two keys that the database takes for equal can still be spelled differently. */
    public boolean hasSpellings() {
        return switch (held.kind()) {
            case TEXT, BINARY, TIMESTAMP_TZ, OTHER -> true;
            default -> false;
        };
    }

    /** Whether an index on the stored column finds a held value. */
    public boolean seeks() {
        return areIntegers(held, stored.type()) || scalars.seeks(held, stored.type());
    }

    /** Whether a comparison gives the same for a stored value as for that value held. */
    public boolean comparesAsStored() {
        ColumnType to = stored.type();
        return areIntegers(held, to)
                || (held.kind() == Kind.TEXT
                        ? held.name().equals(to.name())
                        : held.declaration().equals(to.declaration()));
    }

    /** Whether source values that the database tells apart stay apart when held. */
    public boolean keepsApart() {
        ColumnType from = source.type();
        if (from.kind() == Kind.TEXT) {
            return from.name().equals(stored.type().name()) && Objects.equals(from.collation(), held.collation());
        }
        return from.kind() == held.kind() || (from.kind() == Kind.INTEGER && held.kind() == Kind.DECIMAL);
    }

    private static boolean areIntegers(ColumnType a, ColumnType b) {
        return a.kind() == Kind.INTEGER && b.kind() == Kind.INTEGER;
    }
}
