package io.dlproxy.rewriter.pattern;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.flag;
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
import io.dlproxy.rewriter.value.Conversion;
import io.dlproxy.rewriter.value.Indicator;
import io.dlproxy.rewriter.value.Value;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * {@code PSA_JOINED}: a history is joined to another by intersecting their spans. Each referenced history covers all
 * of time for its keys, so no gap can open; and it is joined to its own references first, while it is small.
 */
final class Joined {
    /** The state of a referenced key before its first row. */
    private static final Expr NOT_YET = number(2);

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
    private record Target(Spans spans, List<Field> key) {
        Target sorted() {
            return new Target(
                    new Spans(
                            spans.rel.sortedBy(key), spans.from, spans.to, spans.depth, spans.cause, spans.referenced),
                    key);
        }
    }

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
            // Behind a sort, joined spans get their ends once, and not again for each row that they are held against.
            boolean sorts = !branch.target().branches().isEmpty() && !narrowed.isNarrowed();
            spans = intersect(spans, sorts ? target.sorted() : target, live, planner.foreignKey(branch, values));
        }
        return spans;
    }

    private Spans intersect(Spans left, Target target, Expr live, List<Expr> foreignKey) {
        Spans right = target.spans;
        Rel joined = left.rel.leftJoin(
                right.rel.as("referenced"),
                eq(target.key, foreignKey),
                planner.scalars.overlap(live, left.from, left.to, right.from, right.to));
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
        Field from = versions.from();
        Map<Column, Field> taken = new LinkedHashMap<>();
        tree.taken()
                .forEach(column -> taken.put(
                        column,
                        Field.of(column.name(), when(Indicator.isLive(state), stored.row.get(column), Exprs.NULL))));
        List<Field> cause = cause(stored);
        List<Field> carried = Rel.concat(List.copyOf(taken.values()), cause);

        Rel keys = narrowed.keysOf(tree.psa());
        Rel notYet = keys.select(Rel.concat(
                keys.fields(),
                List.of(Field.of("starts", planner.scalars.earliest()), Field.of("state", NOT_YET)),
                carried.stream()
                        .map(field -> Field.of(field.name(), Exprs.NULL))
                        .toList()));
        Rel rows = versions.rel()
                .select(Rel.concat(stored.key(), List.of(from, state), carried))
                .unionAll(notYet)
                .as("all_time");

        Window inTime = new Window(stored.key(), List.of(Order.by(from, false), new Order(state, true, false)));
        Field before = Field.of("previous_state", inTime.previous(state));
        List<Value> selected = tree.selective()
                ? tree.taken().stream()
                        .map(column -> planner.value(column, requireNonNull(taken.get(column))))
                        .toList()
                : List.of();
        Previous previous = Previous.of(planner.scalars, inTime, selected);

        Expr wasLive = eq(before, Indicator.LIVE);
        Expr begins = when(
                eq(state, NOT_YET),
                number(1),
                eq(state, Indicator.DELETED),
                flag(wasLive),
                tree.selective() ? flag(or(not(wasLive), previous.differs())) : number(1));
        Field to = Field.of("ends", inTime.next(from));
        Rel spans = (selected.isEmpty()
                        ? rows
                        : rows.with(Value.fields(selected)).as("selected"))
                .with(Rel.concat(List.of(before), previous.fields()))
                .as("compared")
                .where(ne(begins, number(0))) // planners expect most rows to pass <>
                .with(to)
                .as("spans")
                .where(period.touches(from, to));

        List<Field> own = tree.added().stream()
                .map(column -> requireNonNull(taken.get(column)))
                .toList();
        return new Target(
                withReferences(
                        narrowed,
                        new Spans(spans, from, to, number(depth), cause, own),
                        tree,
                        depth,
                        Exprs.TRUE,
                        column -> requireNonNull(taken.get(column))),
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
