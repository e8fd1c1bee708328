package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.number;

import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.bound.Tree;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.SpanJoins;
import io.dlproxy.rewriter.value.Indicator;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Joins one history to another by intersecting their spans. Each referenced history covers all of time for its keys, so no
 * gap can open.
 *
 * <p>An {@link Algorithm} may read the referenced spans more than once. Where the engine can keep them in a CTE, they are
 * joined to their own references first, while they are few. Elsewhere that would multiply the SQL at each step of a chain,
 * so the tables are joined to the root one by one.
 */
public final class SpanIntersection {
    /** An optimizer that inlines expressions triples them with each intersection, so it is stopped after this many. */
    private static final int MAX_NESTING = 2;

    private final PlanBuilder planner;
    private final SpanJoins engine;
    private final Tree root;
    private final Causes causes;
    private final Period period;
    private final Algorithm algorithm;

    /** How the spans that overlap a row are found. */
    @FunctionalInterface
    public interface Algorithm {
        Rel join(OverlapJoin join, Target target);
    }

    /** A referenced PSA's spans, the rows that they come from, and the means to plan them again from other rows. */
    public record Target(KeyedSpans spans, Psa psa, Input rows, Function<Input, KeyedSpans> replan) {}

    public SpanIntersection(JoinedHistory history, Algorithm algorithm) {
        this.planner = history.planner();
        this.engine = planner.scalars.spanJoins();
        this.root = history.tree();
        this.causes = Causes.of(planner.scalars, root);
        this.period = history.period();
        this.algorithm = algorithm;
    }

    /** The columns of {@link JoinedHistory}, with the joins behind an optimization fence if asked. */
    public Rel plan(List<Input> inputs, boolean fenced) {
        JoinTree tree = JoinTree.of(root, inputs);
        Versions.Rows versions = Versions.of(planner, root.psa(), tree.rows(), period);
        PsaScan stored = versions.stored();
        List<Field> cause = causes.values(planner, stored);
        Rel rows = versions.rel().with(cause).as("versions");
        Spans joined = withReferences(
                new Spans(rows, versions.from(), versions.to(), number(0), cause, List.of(), 0),
                tree,
                1,
                Indicator.isLive(versions.state()),
                stored.row::get);
        Spans spans = fenced ? joined.fenced() : joined;
        List<Field> own = root.psa().table().columns().stream()
                .map(column -> causes.indexOf(column) < 0
                        ? stored.row.get(column)
                        : Field.of(column.name(), spans.cause().get(causes.indexOf(column))))
                .toList();
        return spans.rel()
                .select(Rel.concat(
                        own, List.of(spans.from(), Versions.until(planner, spans.to())), spans.referenced()));
    }

    /**
     * Joins the references of {@code node}, which are at that {@code depth}. {@code values} gives the node's own columns,
     * which refer to nothing unless the row is {@code live}.
     */
    private Spans withReferences(Spans own, JoinTree node, int depth, Expr live, Function<Column, Expr> values) {
        Spans spans = own;
        for (JoinTree.Edge reference : node.references()) {
            Spans left = materializedIfDeep(spans);
            OverlapJoin join = new OverlapJoin(
                    engine, left.rel(), planner.foreignKey(reference.branch(), values), live, left.from(), left.to());
            spans = join(left, join, reference.target(), depth);
        }
        return spans;
    }

    private Spans join(Spans left, OverlapJoin join, JoinTree node, int depth) {
        ReferencedSpans own = spans(node.tree(), node.rows());
        List<Field> added = node.tree().added().stream().map(own::value).toList();
        Spans alone = new Spans(own.rel(), own.from(), own.to(), number(depth), own.cause(), added, 0);
        UnaryOperator<Spans> onward = spans -> withReferences(spans, node, depth + 1, Exprs.TRUE, own::value);
        if (engine.sharesSpans()) {
            Spans whole = onward.apply(alone);
            Spans right = isInlined() && whole.nesting() > 0 ? whole.fenced() : whole;
            return left.intersect(engine, right, algorithm.join(join, target(right.by(own.key()), node)));
        }
        Rel joined = algorithm.join(join, target(alone.by(own.key()), node));
        return onward.apply(
                left.nesting() < MAX_NESTING
                        ? left.intersect(engine, alone, joined)
                        : left.intersectLaterally(planner, alone, joined));
    }

    private Spans materializedIfDeep(Spans spans) {
        int limit = isInlined() ? MAX_NESTING + 1 : engine.joinsInOneStep();
        return spans.nesting() >= limit ? spans.shared() : spans;
    }

    /** A search keeps the planner from inlining, but at one moment there is none. */
    private boolean isInlined() {
        return period.instant() && planner.dialect.inlinesIntoJoins();
    }

    private Target target(KeyedSpans spans, JoinTree node) {
        return new Target(spans, node.tree().psa(), node.rows(), rows -> {
            ReferencedSpans again = spans(node.tree(), rows);
            return new KeyedSpans(again.rel(), again.key(), again.from(), again.to());
        });
    }

    private ReferencedSpans spans(Tree tree, Input rows) {
        return ReferencedSpans.of(planner, tree, rows, period, stored -> causes.values(planner, stored));
    }
}
