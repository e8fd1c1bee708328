package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.number;

import io.dlproxy.catalog.bound.Tree;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.SpanJoins;
import io.dlproxy.rewriter.value.Indicator;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * {@code PSA_JOINED}: a history is joined to another by intersecting their spans. Each referenced history covers all
 * of time for its keys, so no gap can open.
 *
 * <p>An {@link OverlapJoin} reads the referenced spans more than once. Where the engine can share them, they are joined to
 * their own references first, while they are few. Elsewhere that would multiply the SQL at each step of a chain, so
 * the tables are joined to the root one by one.
 */
final class Joined {
    /** An optimizer that inlines expressions triples them with each intersection, so it is stopped after this many. */
    private static final int MAX_NESTING = 2;

    private final PlanBuilder planner;
    private final SpanJoins engine;
    private final Tree root;
    private final Causes causes;
    private final Period period;

    Joined(PlanBuilder planner, Tree root, Period period) {
        this.planner = planner;
        this.engine = planner.scalars.spanJoins();
        this.root = root;
        this.causes = Causes.of(planner.scalars, root);
        this.period = period;
    }

    Rel plan() {
        Versions versions = Versions.of(planner, root.psa(), period);
        PsaScan stored = versions.stored();
        List<Field> cause = causes.values(planner, stored);
        Rel rows = versions.rel().with(cause).as("versions");
        Spans joined = withReferences(
                planner,
                new Spans(rows, versions.from(), versions.to(), number(0), cause, List.of(), 0),
                root,
                1,
                Indicator.isLive(versions.state()),
                stored.row::get);
        // The statement's own filter on the key would let PostgreSQL make left joins of a search's full ones.
        boolean searches = !period.instant() && engine.spanSearch().isPresent();
        Spans spans = searches && planner.isNarrowed() ? joined.fenced() : joined;
        List<Field> own = root.psa().table().columns().stream()
                .map(column -> causes.indexOf(column) < 0
                        ? stored.row.get(column)
                        : Field.of(column.name(), spans.cause().get(causes.indexOf(column))))
                .toList();
        return spans.rel()
                .select(Rel.concat(own, Versions.timeline(planner, spans.from(), spans.to()), spans.referenced()));
    }

    /**
     * Joins the references of {@code tree}, which are at that {@code depth}. {@code values} gives the tree's own columns,
     * which refer to nothing unless the row is {@code live}.
     */
    private Spans withReferences(
            PlanBuilder narrowed, Spans own, Tree tree, int depth, Expr live, Function<Column, Expr> values) {
        Spans spans = own;
        for (Tree.Branch branch : tree.branches()) {
            Spans left = cutOff(spans);
            OverlapJoin join = new OverlapJoin(
                    engine, left.rel(), planner.foreignKey(branch, values), live, left.from(), left.to());
            spans = join(left, join, narrowed.along(tree.psa(), branch, depth), branch.target(), depth);
        }
        return spans;
    }

    private Spans join(Spans left, OverlapJoin join, PlanBuilder narrowed, Tree tree, int depth) {
        ReferencedSpans own = allTime(narrowed, tree);
        List<Field> added = tree.added().stream().map(own::value).toList();
        Spans alone = new Spans(own.rel(), own.from(), own.to(), number(depth), own.cause(), added, 0);
        UnaryOperator<Spans> onward = spans -> withReferences(narrowed, spans, tree, depth + 1, Exprs.TRUE, own::value);
        if (engine.sharesSpans()) {
            Spans whole = onward.apply(alone);
            Spans right = isInlined() && whole.nesting() > 0 ? whole.fenced() : whole;
            return left.intersect(engine, right, overlapping(join, right.by(own.key()), narrowed, tree));
        }
        Rel joined = overlapping(join, alone.by(own.key()), narrowed, tree);
        return onward.apply(
                left.nesting() < MAX_NESTING
                        ? left.intersect(engine, alone, joined)
                        : left.intersectLaterally(planner, alone, joined));
    }

    /** The spans, behind a barrier if the joins so far would otherwise make the next one dearer. */
    private Spans cutOff(Spans spans) {
        int limit = isInlined() ? MAX_NESTING + 1 : engine.joinsInOneStep();
        return spans.nesting() >= limit ? spans.shared() : spans;
    }

    /** A search keeps the planner from inlining, but at one moment there is none. */
    private boolean isInlined() {
        return period.instant() && planner.dialect.inlinesIntoJoins();
    }

    private Rel overlapping(OverlapJoin join, KeyedSpans target, PlanBuilder narrowed, Tree tree) {
        if (period.instant()) {
            return join.plain(target);
        }
        return engine.spanSearch()
                .map(search -> join.bySearch(search, target))
                .orElseGet(() -> join.byBlocks(target, spans -> {
                    // A key has at most one span more than it has rows.
                    ReferencedSpans again = allTime(narrowed.withAtLeast(spans, tree.psa()), tree);
                    return new KeyedSpans(again.rel(), again.key(), again.from(), again.to());
                }));
    }

    private ReferencedSpans allTime(PlanBuilder narrowed, Tree tree) {
        return ReferencedSpans.of(narrowed, tree, period, stored -> causes.values(planner, stored));
    }
}
