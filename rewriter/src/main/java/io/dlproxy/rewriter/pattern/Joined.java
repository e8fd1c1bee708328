package io.dlproxy.rewriter.pattern;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.coalesce;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.flag;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.ne;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.when;
import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.bound.Tree;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.dialect.Scalars;
import io.dlproxy.rewriter.value.Conversion;
import io.dlproxy.rewriter.value.Indicator;
import io.dlproxy.rewriter.value.Value;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * {@code PSA_JOINED}: a history is joined to another by intersecting their spans. Each referenced history covers all
 * of time for its keys, so no gap can open; and it is joined to its own references first, while it is small.
 */
final class Joined {

    private final Planner planner;
    private final Tree root;

    /** The root's technical columns that describe the version which caused a row. */
    private final Map<Role, Column> causal;

    private final Period period;

    Joined(Planner planner, Tree root, Period period) {
        this.period = period;
        this.planner = planner;
        this.root = root;
        this.causal = causal(root.psa());
    }

    static Map<Role, Column> causal(Psa psa) {
        Map<Role, Column> causal = new EnumMap<>(psa.technical());
        causal.remove(Role.CHANGE_DATA_INDICATOR);
        return causal;
    }

    /**
     * Spans of time with the version that began each.
     *
     * @param depth how far from the root that version is
     * @param cause its technical values, in the order of {@link #causal}
     */
    private record Spans(Rel rel, Field from, Field to, Expr depth, List<Field> cause, List<Field> referenced) {}

    /** A referenced object's spans, by its key. */
    private record Target(Spans spans, List<Field> key) {}

    Rel plan() {
        Versions versions = Versions.of(planner, root.psa(), period);
        Stored stored = versions.stored();
        List<Field> cause = cause(stored);
        Field state = versions.state();
        Rel rows = versions.rel().with(cause).as("versions");
        Spans spans = withReferences(
                planner,
                new Spans(rows, versions.from(), versions.to(), number(0), cause, List.of()),
                root,
                0,
                Indicator.isLive(state),
                stored.row::get);

        List<Column> causalColumns = List.copyOf(causal.values());
        List<Field> own = root.psa().table().columns().stream()
                .map(column -> causalColumns.contains(column)
                        ? Field.of(column.name(), spans.cause.get(causalColumns.indexOf(column)))
                        : stored.row.get(column))
                .toList();
        return spans.rel.select(Rel.concat(own, Versions.timeline(planner, spans.from, spans.to), spans.referenced));
    }

    /** {@code values} gives the tree's own columns, which refer to nothing unless the row is {@code live}. */
    private Spans withReferences(
            Planner narrowed, Spans own, Tree tree, int depth, Expr live, Function<Column, Expr> values) {
        Spans spans = own;
        for (Tree.Branch branch : tree.branches()) {
            Target target = target(narrowed.along(tree.psa(), branch), branch.target(), depth + 1);
            Spans right = target.spans;
            List<Expr> foreignKey = planner.foreignKey(branch, values);
            Rel left = spans.rel;
            Expr meets = and(
                    eq(target.key, foreignKey),
                    planner.scalars.overlap(live, spans.from, spans.to, right.from, right.to));
            Optional<Scalars.SpanSearch> search =
                    depth == 0 ? search(branch.target().psa()) : Optional.empty();
            if (search.isPresent()) {
                Target again = target(planner, branch.target(), 1);
                Field starts = again.spans.from;
                Field found = Field.of("found", search.get().overlapping(starts, spans.from, spans.to));
                left = left.leftJoin(
                                again.spans.rel.collect(again.key, starts).as("all_starts"),
                                eq(again.key, foreignKey),
                                live)
                        .with(found)
                        .as("searched");
                meets = and(eq(right.from, found), meets);
            }
            boolean fenced = !branch.target().branches().isEmpty()
                    && !narrowed.isNarrowed()
                    && planner.dialect.inlinesIntoJoins();
            spans = intersect(
                    spans, right, left.leftJoin((fenced ? right.rel.fenced() : right.rel).as("referenced"), meets));
        }
        return spans;
    }

    /** A search costs as much as testing about a dozen spans, and needs all of them. */
    private Optional<Scalars.SpanSearch> search(Psa target) {
        boolean pays = target.versionsPerKey().orElse(0) >= 16 && !planner.isNarrowed() && period.equals(Period.ALWAYS);
        Optional<Scalars.SpanSearch> search = planner.scalars.spanSearch().filter(unused -> pays);
        search.ifPresent(unused -> planner.note("chose for " + target.table().name()
                + " a binary search among each key's spans, as its statistics show many rows for each key"));
        return search;
    }

    /** The spans that both sides of {@code joined} share. */
    private Spans intersect(Spans left, Spans right, Rel joined) {
        Expr later = lt(left.from, right.from);
        // On a tie the nearer version wins, and among equally near ones the one that was joined first.
        Expr causes = left.depth instanceof Field
                ? or(later, and(eq(left.from, right.from), lt(right.depth, left.depth)))
                : later;
        Field from = Field.of("starts", planner.scalars.later(left.from, right.from));
        Field to = Field.of("ends", planner.scalars.earlier(left.to, right.to));
        Field depth = Field.of("depth", when(causes, right.depth, left.depth));
        List<Field> cause = IntStream.range(0, left.cause.size())
                .mapToObj(i -> Field.of(left.cause.get(i).name(), when(causes, right.cause.get(i), left.cause.get(i))))
                .toList();
        List<Field> referenced = Rel.concat(left.referenced, right.referenced);
        return new Spans(
                joined.with(Rel.concat(List.of(from, to, depth), cause)).as("joined"),
                from,
                to,
                depth,
                cause,
                referenced);
    }

    /** The spans in which what the join takes of a referenced key stays the same, from the beginning of time. */
    private Target target(Planner narrowed, Tree tree, int depth) {
        Versions versions = Versions.of(narrowed, tree.psa(), Period.ALWAYS);
        Stored stored = versions.stored();
        Field state = versions.state();
        List<Field> taken = tree.taken().stream()
                .map(column ->
                        Field.of(column.name(), when(Indicator.isLive(state), stored.row.get(column), Exprs.NULL)))
                .toList();
        List<Value> selected = IntStream.range(0, tree.selective() ? taken.size() : 0)
                .mapToObj(i -> planner.value(tree.taken().get(i), taken.get(i)))
                .toList();
        Rel rows = selected.isEmpty()
                ? versions.rel()
                : versions.rel()
                        .with(taken)
                        .as("taken")
                        .with(Value.fields(selected))
                        .as("selected");

        Window inTime = new Window(stored.key(), List.of(Order.by(versions.from(), false)));
        Field before = Field.of("previous_state", inTime.previous(state));
        Previous previous = Previous.of(planner.scalars, inTime, selected);
        Expr wasLive = eq(coalesce(before, Indicator.DELETED), Indicator.LIVE);
        List<Field> versionCause = cause(stored);

        // A key's first row comes twice, and its copy stands for the time before it.
        Rel twice = planner.algebra.integers("(SELECT 0 AS is_row UNION ALL SELECT 1 AS is_row)", "twice", "is_row");
        Field isRow = twice.fields().get(0);
        UnaryOperator<Field> ofRow = field -> Field.of(field.name(), when(eq(isRow, number(1)), field, Exprs.NULL));
        Map<Column, Field> values = new LinkedHashMap<>();
        tree.taken().forEach(column -> values.put(column, ofRow.apply(taken.get(values.size()))));
        List<Field> cause = versionCause.stream().map(ofRow).toList();
        Expr starts = when(eq(isRow, number(1)), versions.from(), planner.scalars.earliest());
        Field from = Field.of("starts", starts);
        Field to = Field.of(
                "ends",
                new Window(stored.key(), List.of(Order.by(versions.from(), false), Order.by(isRow, false)))
                        .next(starts));
        Expr begins = when(
                eq(isRow, number(0)),
                flag(isNull(before)),
                eq(state, Indicator.DELETED),
                flag(wasLive),
                tree.selective() ? flag(or(not(wasLive), previous.differs())) : number(1));
        Rel spans = rows.with(Rel.concat(taken, versionCause, List.of(before), previous.fields()))
                .as("compared")
                .join(twice)
                .where(ne(begins, number(0))) // planners expect most rows to pass <>
                .with(Rel.concat(List.copyOf(values.values()), cause, List.of(from, to)))
                .as("spans")
                .where(period.touches(from, to));
        Function<Column, Field> value = column -> requireNonNull(values.get(column));
        return new Target(
                withReferences(
                        narrowed,
                        new Spans(
                                spans,
                                from,
                                to,
                                number(depth),
                                cause,
                                tree.added().stream().map(value).toList()),
                        tree,
                        depth,
                        Exprs.TRUE,
                        value::apply),
                stored.key());
    }

    /** A version's technical values in the root's types; NULL for those that its PSA lacks. */
    private List<Field> cause(Stored stored) {
        List<Field> cause = new ArrayList<>();
        causal.forEach((role, rootColumn) -> cause.add(Field.of(
                rootColumn.name(),
                stored.psa
                        .column(role)
                        .map(column -> column.type().equals(rootColumn.type())
                                ? stored.row.get(column)
                                : new Conversion(planner.scalars, column, rootColumn).ofSource(stored.row.get(column)))
                        .orElse(nullOf(rootColumn.type())))));
        return cause;
    }

    private Expr nullOf(ColumnType type) {
        Expr none = cast(Exprs.NULL, type.declaration());
        return type.collation() == null ? none : planner.scalars.collate(none, type.collation());
    }
}
