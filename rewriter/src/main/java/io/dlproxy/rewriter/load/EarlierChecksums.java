package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.flag;
import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.isAnyOf;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.when;
import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.ddl.FormerTypes;
import io.dlproxy.rewriter.dialect.Hashes.TextValue;
import io.dlproxy.rewriter.plan.PlanBuilder;
import io.dlproxy.rewriter.value.Checksum;
import io.dlproxy.rewriter.value.Conversion;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What the recipe exact gave a stored row before its table changed. Since then, columns may have been added at the end,
 * ignored, or widened, and each of those changes the hashed text. A checksum that equals any of these is ours.
 */
public final class EarlierChecksums {
    /** A number or a moment that is widened gains at most this many characters, all at its end. */
    private static final int LONGEST_CUT = 17;

    /** Only so many new columns are tried together with a widening that was not recorded. */
    private static final int ADDED_WITH_CUT = 3;

    /** So many ignored columns are tried in every combination. Any further ones go with the last of them. */
    private static final int IGNORED_APART = 4;

    private final PlanBuilder planner;
    private final Extract extract;
    private final Checksum checksum;
    private final StoredChecksums stored;
    private final List<Conversion> current;

    /** The columns in their own types, as if the source were like the PSA. */
    private final List<Conversion> own;

    /** Those of them that are ignored now. Each may have been ignored since another day. */
    private final List<Column> ignored;

    /**
     * Each row says how many values are {@code kept}, that the one at {@code place} is {@code cut} by so many characters,
     * and in the bits of {@code omitted} which of the ignored ones are left out.
     */
    private final Rel variants;

    public EarlierChecksums(PlanBuilder planner, Extract extract, Checksum checksum, StoredChecksums stored) {
        this.planner = planner;
        this.extract = extract;
        this.checksum = checksum;
        this.stored = stored;
        Psa psa = extract.psa();
        this.current = extract.pairs().stream().map(planner::conversion).toList();
        this.own = psa.business().stream()
                .filter(column -> psa.key().contains(column)
                        || (column.takesValue() && !psa.object().constants().containsKey(column.name())))
                .map(this::unconverted)
                .toList();
        this.ignored = own.stream()
                .map(Conversion::stored)
                .filter(column -> delivered(column).isEmpty())
                .toList();
        String query = "(SELECT kept, place, cut, omitted FROM "
                + numbers(IntStream.rangeClosed(1, Math.max(own.size(), current.size())), "kept")
                + ", "
                + numbers(
                        IntStream.rangeClosed(0, current.size())
                                .filter(place -> place == 0 || mayBeCut(current.get(place - 1))),
                        "place")
                + ", " + numbers(IntStream.rangeClosed(0, LONGEST_CUT), "cut") + ", " + numbers(omissions(), "omitted")
                + "\nWHERE (place = 0 AND cut = 0) OR (place > 0 AND cut > 0 AND omitted = 0 AND kept >= "
                + (current.size() - ADDED_WITH_CUT) + "))";
        this.variants = planner.algebra.integers(query, "variants", "kept", "place", "cut", "omitted");
    }

    private IntStream omissions() {
        return IntStream.range(0, 1 << Math.min(ignored.size(), IGNORED_APART));
    }

    private Optional<Conversion> delivered(Column column) {
        return current.stream()
                .filter(conversion -> conversion.stored().equals(column))
                .findFirst();
    }

    private static String numbers(IntStream values, String name) {
        return values.mapToObj(value -> "(" + value + ")")
                .collect(joining(", ", "(VALUES ", ") AS " + name + "_values (" + name + ")"));
    }

    /** A row for each row of the sample whose checksum the recipe never gave. */
    public Rel foreign(Definitions definitions) throws SQLException {
        Psa psa = extract.psa();
        List<Expr> sums = new ArrayList<>();
        sums.add(checksum.exactOfSome(
                IntStream.range(0, current.size()).mapToObj(this::perhapsCut).toList(), this::isKept));
        if (!spellings(own).equals(spellings(current))) {
            sums.add(checksum.exactOfSome(own.stream().map(this::text).toList(), this::wasHashed));
        }
        for (Map<Column, ColumnType> types : new FormerTypes(planner.dialect, definitions, psa).periods()) {
            sums.add(checksum.exactOfSome(
                    own.stream()
                            .map(column -> types.containsKey(column.stored())
                                    ? textAs(column.stored(), types.get(column.stored()))
                                    : text(delivered(column.stored()).orElse(column)))
                            .toList(),
                    this::wasHashed));
        }
        Field matches = Field.of(
                "matches",
                flag(or(sums.stream().map(sum -> eq(stored.kept(), sum)).toList())));
        return stored.rel()
                .where(stored.differ())
                .fenced()
                .as("differing")
                .join(variants)
                .groupBy(
                        stored.row()
                                .get(Rel.concat(psa.key(), psa.order()).stream()
                                        .distinct()
                                        .toList()),
                        matches)
                .as("tried")
                .where(eq(matches, number(0)));
    }

    private Expr isKept(int index) {
        return lt(number(index), variants.fields().get(0));
    }

    /** Whether the variant has the column at that index of {@link #own}. */
    private Expr wasHashed(int index) {
        int bit = Math.min(ignored.indexOf(own.get(index).stored()), IGNORED_APART - 1);
        return bit < 0
                ? isKept(index)
                : and(
                        isKept(index),
                        isAnyOf(
                                variants.fields().get(3),
                                omissions()
                                        .filter(omitted -> (omitted & (1 << bit)) == 0)
                                        .mapToObj(Exprs::number)
                                        .toList()));
    }

    private static List<String> spellings(List<Conversion> columns) {
        return columns.stream()
                .map(column -> column.stored().name() + " "
                        + (column.commonType().kind() == Kind.TEXT
                                ? ""
                                : column.commonType().declaration()))
                .toList();
    }

    private static boolean mayBeCut(Conversion column) {
        ColumnType type = column.commonType();
        return type.kind() == Kind.TIMESTAMP
                || ((type.kind() == Kind.DECIMAL || type.kind() == Kind.TIME) && type.scale() > 0);
    }

    private TextValue perhapsCut(int index) {
        TextValue whole = text(current.get(index));
        if (!mayBeCut(current.get(index))) {
            return whole;
        }
        Field cut = variants.fields().get(2);
        Expr length = planner.scalars.strings().length(whole.text());
        Expr text = when(
                and(eq(variants.fields().get(1), number(index + 1)), lt(cut, length)),
                sql("LEFT(", whole.text(), ", ", infix(length, " - ", cut), ")"),
                whole.text());
        return new TextValue(whole.value(), text, whole.length());
    }

    private TextValue text(Conversion column) {
        return Checksum.text(column, column.ofStored(stored.row().get(column.stored())));
    }

    private TextValue textAs(Column column, ColumnType type) {
        Column former = ScriptBuilder.column(column.name(), type);
        return Checksum.text(
                unconverted(former),
                planner.conversion(new Extract.Pair(column, former))
                        .nearest(stored.row().get(column)));
    }

    private Conversion unconverted(Column column) {
        return planner.conversion(new Extract.Pair(column, column));
    }
}
