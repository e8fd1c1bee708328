package io.dlproxy.rewriter.pattern;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.bound.Tree;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.SpanJoins;
import io.dlproxy.rewriter.value.Conversion;
import io.dlproxy.rewriter.value.Indicator;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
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
            spans = join(
                    spans,
                    narrowed.along(tree.psa(), branch),
                    branch.target(),
                    depth + 1,
                    live,
                    planner.foreignKey(branch, values));
        }
        return spans;
    }

    private Spans join(Spans left, Planner narrowed, Tree referenced, int depth, Expr live, List<Expr> foreignKey) {
        Target target = target(narrowed, referenced, depth);
        Spans right = target.spans;
        Rel rows = left.rel;
        Expr meets = and(
                eq(target.key, foreignKey),
                planner.scalars.spanJoins().overlap(live, left.from, left.to, right.from, right.to));
        // Only the root searches, as that plans the referenced object twice.
        Optional<SpanJoins.SpanSearch> search = depth == 1 ? search(referenced.psa()) : Optional.empty();
        if (search.isPresent()) {
            Target again = target(narrowed, referenced, depth);
            Field starts = again.spans.from;
            Field found = Field.of("found", search.get().overlapping(starts, left.from, left.to));
            rows = rows.leftJoin(
                            again.spans.rel.collect(again.key, starts).as("all_starts"),
                            eq(again.key, foreignKey),
                            live)
                    .with(found)
                    .as("searched");
            meets = and(eq(right.from, found), meets);
        }
        boolean fenced =
                !referenced.branches().isEmpty() && !narrowed.isNarrowed() && planner.dialect.inlinesIntoJoins();
        return intersect(left, right, rows.leftJoin((fenced ? right.rel.fenced() : right.rel).as("referenced"), meets));
    }

    /** A search costs as much as testing about a dozen spans, and needs all of them. */
    private Optional<SpanJoins.SpanSearch> search(Psa target) {
        boolean pays = target.versionsPerKey().orElse(0) >= 16 && !planner.isNarrowed() && period.equals(Period.ALWAYS);
        Optional<SpanJoins.SpanSearch> search =
                planner.scalars.spanJoins().spanSearch().filter(unused -> pays);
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
        Field from = Field.of("starts", planner.scalars.spanJoins().later(left.from, right.from));
        Field to = Field.of("ends", planner.scalars.spanJoins().earlier(left.to, right.to));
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

    /** A referenced object's spans, joined to its own references. */
    private Target target(Planner narrowed, Tree tree, int depth) {
        AllTime own = AllTime.of(narrowed, tree, this::cause);
        Spans spans = new Spans(
                own.rel().where(period.touches(own.from(), own.to())),
                own.from(),
                own.to(),
                number(depth),
                own.cause(),
                tree.added().stream().map(own::value).toList());
        return new Target(withReferences(narrowed, spans, tree, depth, Exprs.TRUE, own::value), own.key());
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
