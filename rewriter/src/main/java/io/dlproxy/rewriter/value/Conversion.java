package io.dlproxy.rewriter.value;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.flag;
import static io.dlproxy.rewriter.algebra.Exprs.isNotNull;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.bound.Extract.Pair;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.dialect.Comparisons.Compared;
import io.dlproxy.rewriter.dialect.Scalars;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * How a source's column meets the column that stores it. Both are converted to a common type, under the stored
 * column's collation, so that no truncation or rounding hides a change. A value that does not convert exactly fails
 * the query.
 */
public final class Conversion {
    private final Scalars scalars;
    private final CheckedCasts casts;
    private final Column source;
    private final Column stored;
    private final Pair.Use use;
    private final Function<Expr, List<Object>> rowOf;
    private final ColumnType common;

    /** The type whose text a checksum hashes. */
    private final ColumnType hashed;

    /** For tables whose timestamps without zone are in UTC. */
    public Conversion(Scalars scalars, Column source, Column stored) {
        this(scalars, Clock.UTC, new Pair(source, stored), value -> List.of());
    }

    /** {@code rowOf} gives the words by which a message names a value's row. */
    public Conversion(Scalars scalars, Clock clock, Pair pair, Function<Expr, List<Object>> rowOf) {
        this.scalars = scalars;
        this.casts = new CheckedCasts(scalars, clock);
        this.source = pair.source();
        this.stored = pair.stored();
        this.use = pair.use();
        this.rowOf = rowOf;
        this.hashed = commonType(source.type(), stored.type());
        this.common = meetsWidened() ? scalars.types().widest(Kind.TIMESTAMP, 0) : hashed;
    }

    /** Whether the engine adds digits to a stored value before it compares that with the source's. */
    private boolean meetsWidened() {
        return scalars.types().widensInexactly(stored.type())
                && hashed.kind() == Kind.TIMESTAMP
                && !hashed.name().equals(stored.type().name());
    }

    /** Stored checksums depend on this choice, so it never changes. */
    private ColumnType commonType(ColumnType from, ColumnType to) {
        if (to.kind() == Kind.TEXT || (to.kind() == Kind.BINARY && from.kind() == Kind.BINARY)) {
            return scalars.types().commonStringType(from, to);
        }
        boolean related = from.isRelated(to);
        if (related && to.kind() == Kind.FLOAT && from.kind() != Kind.FLOAT && from.size() > 15) {
            return from; // more digits than any float keeps
        }
        if (!related
                || from.declaration().equals(to.declaration())
                || scalars.types().holds(to, from)) {
            return to;
        }
        if (scalars.types().holds(from, to)) {
            return from;
        }
        Kind wider = from.kind().compareTo(to.kind()) > 0 ? from.kind() : to.kind();
        return scalars.types().widest(wider, Math.max(from.scale(), to.scale()));
    }

    public Column source() {
        return source;
    }

    public Column stored() {
        return stored;
    }

    public Pair.Use use() {
        return use;
    }

    /** NULL in the common type. */
    public Expr absent() {
        Expr none = cast(Exprs.NULL, common.declaration());
        return Exprs.typed(
                common.kind() == Kind.TEXT ? scalars.strings().collate(none, common.collation()) : none, common);
    }

    /** The stored type's nearest value to any of the source's, or NULL. */
    public Expr nearest(Expr value) {
        return casts.nearest(value, source.type(), stored.type());
    }

    public ColumnType commonType() {
        return common;
    }

    /** The source's value in the common type. */
    public Expr ofSource(Expr value) {
        refuseLostFields();
        Expr converted = convert(value, source, "Widen the column, or correct the value.");
        if (use == Pair.Use.INSTANT
                && common.kind() == Kind.TIMESTAMP_TZ
                && stored.type().kind() != Kind.TIMESTAMP_TZ) {
            return Exprs.typed(scalars.dateTimes().atOffsetOf(converted, casts.clock()), common);
        }
        return Exprs.typed(meetsWidened() ? scalars.dateTimes().asWidened(converted) : converted, common);
    }

    /** The stored value in the common type. */
    public Expr ofStored(Expr value) {
        String remedy = "Read the source through a view that gives it the type "
                + stored.type().declaration() + ".";
        return Exprs.typed(convert(value, stored, remedy), common);
    }

    /** DuckDB casts a struct by its fields' names, and drops those that have no partner. */
    private void refuseLostFields() {
        List<String> kept = scalars.types().fields(stored.type());
        List<String> lost = scalars.types().fields(source.type()).stream()
                .filter(name -> !Names.contains(kept, name))
                .toList();
        if (!kept.isEmpty() && !lost.isEmpty()) {
            throw DlproxyException.ofCatalog(
                    "the source's column " + source.name() + " has fields that " + stored.name() + " "
                            + stored.type().declaration() + " lacks: " + String.join(", ", lost)
                            + ". Add them to that column's type.");
        }
    }

    private Expr convert(Expr value, Column column, String remedy) {
        ColumnType from = column.type();
        if (common.kind() == Kind.TEXT && !scalars.types().hasAmbiguousText(from)) {
            return asText(value, from);
        }
        if (casts.isExact(from, common)) {
            return areIntegers(from, common) ? value : casts.exact(value, from, common);
        }
        CheckedCasts.Attempt attempt = use == Pair.Use.MATCHED
                        && from.kind() == Kind.TEXT
                        && common.kind().isNumber()
                ? new StrictParser(casts, value, from).find(common)
                : casts.attempt(value, from, common);
        Expr check = new RaiseError(scalars)
                .raiseIf(
                        ErrorCode.INVALID_VALUE,
                        and(isNotNull(value), eq(flag(attempt.isLossless()), number(0))),
                        "the value ",
                        sql("LEFT(", scalars.strings().text(value, from), ", 100)"),
                        " does not fit " + stored.name() + " " + common.declaration(),
                        rowOf.apply(value),
                        ". " + remedy);
        return when(and(inUtcIfNeeded(from), eq(check, number(0))), attempt.value(), Exprs.NULL);
    }

    /** Only the engine's own cast reaches into a nested type, and it uses the session's zone. A load's is UTC. */
    private Expr inUtcIfNeeded(ColumnType from) {
        return scalars.casts()
                .castsInUtc(from)
                .or(() -> scalars.casts().castsInUtc(common))
                .map(inUtc -> new RaiseError(scalars)
                        .refuse(
                                ErrorCode.INVALID_VALUE,
                                Exprs.not(inUtc),
                                source.name() + " " + source.type().declaration() + " becomes "
                                        + stored.type().declaration()
                                        + " only in UTC. Run SET TimeZone = 'UTC', or give both one type."))
                .orElse(Exprs.TRUE);
    }

    private Expr asText(Expr value, ColumnType from) {
        if (from.kind() != Kind.TEXT) {
            return scalars.strings()
                    .collate(cast(scalars.strings().text(value, from), common.declaration()), common.collation());
        }
        Expr typed = from.name().equals(common.name()) ? value : cast(value, common.declaration());
        return Objects.equals(from.collation(), common.collation())
                ? typed
                : scalars.strings().recollate(typed, common);
    }

    /** Whether storing a value of the common type could truncate or round it. */
    public boolean mayLoseData() {
        ColumnType to = stored.type();
        return switch (to.kind()) {
            case TEXT ->
                source.type().textLength() > to.size() || !scalars.types().seeks(common, to);
            case BINARY -> common.size() > to.size();
            default -> !common.declaration().equals(to.declaration());
        };
    }

    /** Whether this source value would not survive a round trip through its column. */
    public Expr losesData(Expr value) {
        Expr kept = casts.nearest(ofSource(value), common, stored.type());
        Expr back =
                common.kind() == Kind.TEXT ? asText(kept, stored.type()) : casts.nearest(kept, stored.type(), common);
        return scalars.comparisons()
                .anyDiffers(List.of(
                        compare(comparable(ofSource(value)), comparable(back)).orNull()));
    }

    /** A source value that fits, in the stored column's type. */
    public Expr store(Expr value) {
        boolean assignable = common.kind() == Kind.TEXT || common.kind() == Kind.BINARY;
        return assignable ? ofSource(value) : casts.exact(ofSource(value), common, stored.type());
    }

    /** Whether a value has the same {@link #text} before and after it is stored. */
    public boolean keepsText() {
        return !(common.hasOwnScale() && !stored.type().hasOwnScale())
                && !(common.kind() == Kind.BINARY && stored.type().isPadded() && !common.equals(stored.type()))
                && !(common.kind() == Kind.TIMESTAMP_TZ
                        && source.type().kind() != stored.type().kind());
    }

    /** A value of the common type in the form that {@link #compare} takes. */
    public Expr comparable(Expr value) {
        ColumnType compared = scalars.types().comparedAs(source.type(), stored.type(), common);
        return scalars.comparisons()
                .comparable(
                        compared.declaration().equals(common.declaration())
                                ? value
                                : cast(value, compared.declaration()),
                        compared);
    }

    public Compared compare(Expr a, Expr b) {
        return new Compared(a, b, comparedType(), isPadded(), source.nullable() || stored.nullable());
    }

    /** A number's own scale counts only if the source has one, and the column keeps it. */
    ColumnType comparedType() {
        boolean scaleCounts = source.type().hasOwnScale() && stored.type().hasOwnScale();
        return common.hasOwnScale() && !scaleCounts ? ColumnType.INT : common;
    }

    /** A value of the common type as canonical text: the same for equal values, and for no others. */
    public Expr text(Expr value) {
        Expr text = scalars.strings().text(common.equals(hashed) ? value : cast(value, hashed.declaration()), hashed);
        return common.kind() == Kind.TEXT && isPadded() ? sql("RTRIM(", text, ")") : text;
    }

    boolean isPadded() {
        return stored.type().isPadded()
                || (source.type().isPadded() && source.type().kind() == common.kind());
    }

    /** Whether two keys that {@code =} takes for equal can still differ, as in case, padding, offset or scale. */
    public boolean equalKeysMayDiffer() {
        return switch (common.kind()) {
            case TEXT, BINARY, TIMESTAMP_TZ, FLOAT, OTHER -> true;
            default -> comparedType().hasOwnScale();
        };
    }

    /** Whether comparing the stored column with a value of the common type is sargable. */
    public boolean seeks() {
        return areIntegers(common, stored.type()) || scalars.types().seeks(common, stored.type());
    }

    /** Whether the conversion is injective, so that a unique key of the source stays unique. */
    public boolean preservesUniqueness() {
        ColumnType from = source.type();
        if (from.kind() == Kind.TEXT) {
            return from.name().equals(stored.type().name()) && Objects.equals(from.collation(), common.collation());
        }
        return common.kind() != Kind.TEXT && casts.isExact(from, common);
    }

    private static boolean areIntegers(ColumnType a, ColumnType b) {
        return a.kind() == Kind.INTEGER && b.kind() == Kind.INTEGER;
    }
}
