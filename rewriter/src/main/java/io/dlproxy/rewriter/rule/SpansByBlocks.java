package io.dlproxy.rewriter.rule;

import static io.dlproxy.rewriter.algebra.Exprs.coalesce;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.isNotNull;
import static io.dlproxy.rewriter.algebra.Exprs.le;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;

import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.plan.JoinedHistory;
import io.dlproxy.rewriter.plan.KeyedSpans;
import io.dlproxy.rewriter.plan.OverlapJoin;
import io.dlproxy.rewriter.plan.PlanBuilder;
import io.dlproxy.rewriter.plan.SpanIntersection;
import java.util.List;
import java.util.Optional;

/**
 * Finds the referenced spans that a row overlaps by descending through blocks of consecutive spans, as through a B-tree. A
 * key that fits in one block has no row at that level, so that usually both joins to blocks find an empty table.
 *
 * <pre>
 * SELECT ... FROM rows
 * LEFT JOIN blocks of 4096 large ON key AND overlap
 * LEFT JOIN blocks of 64 small ON key AND small is in COALESCE(large, the first) AND overlap
 * LEFT JOIN spans ON key AND the span is in COALESCE(small, the first) AND overlap
 * </pre>
 */
final class SpansByBlocks extends OperatorRule<JoinedHistory> {
    /** The spans in a block of each level, from the top. No join tests over 64 for a row, up to 64^3 spans a key. */
    private static final List<Integer> BLOCK_SIZES = List.of(64 * 64, 64);

    SpansByBlocks() {
        super(JoinedHistory.class);
    }

    @Override
    Optional<Rel> plan(JoinedHistory history, List<Input> inputs, Trace trace) {
        return history.period().instant()
                ? Optional.empty()
                : Optional.of(new SpanIntersection(history, (join, target) -> descend(history.planner(), join, target))
                        .plan(inputs, false));
    }

    private static Rel descend(PlanBuilder planner, OverlapJoin join, SpanIntersection.Target target) {
        boolean shared = join.engine().sharesSpans();
        Numbered all = Numbered.of(target.spans(), shared);
        Rel joined = join.rows();
        Parent parent = position -> Exprs.TRUE;
        for (int size : BLOCK_SIZES) {
            // A key has at most one span more than it has rows.
            Numbered spans = shared ? all : Numbered.of(target.replan().apply(keysWith(size, planner, target)), false);
            Field end = spans.blockEnds.get(BLOCK_SIZES.indexOf(size));
            List<Field> key = Field.copies(spans.of.key());
            Field first = Field.of("position", spans.position);
            Field starts = Field.of("starts", spans.of.from());
            Field ends = Field.of("ends", end);
            Rel blocks = spans.rel
                    .where(
                            eq(offset(spans.position, size), number(0)),
                            or(lt(number(0), spans.position), isNotNull(end)))
                    .select(Rel.concat(key, List.of(first, starts, ends)))
                    .as("blocks");
            joined = joined.leftJoin(blocks, parent.holds(first), join.overlaps(key, starts, ends));
            parent = position -> eq(infix(position, " - ", offset(position, size)), coalesce(first, number(0)));
        }
        return joined.leftJoin(
                all.rel.as("referenced"),
                parent.holds(all.position),
                join.overlaps(all.of.key(), all.of.from(), all.of.to()));
    }

    /** The rows of those of the target's keys that have at least so many. */
    private static Input keysWith(int rows, PlanBuilder planner, SpanIntersection.Target target) {
        List<Column> key = target.psa().key();
        TableScan counted = target.rows().read();
        Field count = Field.of("versions", number(1));
        Rel many = counted.rel().count(counted.get(key), count).as("counted").where(le(number(rows), count));
        TableScan all = planner.read(target.psa());
        return Input.of(all.among(all.rel().join(many.as("many"), eq(all.get(key), counted.get(key)))));
    }

    /** The block that the level above has found. */
    @FunctionalInterface
    private interface Parent {
        Expr holds(Expr position);
    }

    /** Spans with their position among their key's, from 0, and for each size the end of a block that would start there. */
    private record Numbered(Rel rel, KeyedSpans of, Field position, List<Field> blockEnds) {
        static Numbered of(KeyedSpans spans, boolean shared) {
            Window inTime = new Window(spans.key(), List.of(Order.by(spans.from(), false)));
            Field position = Field.of("position", infix(inTime.rowNumber(), " - 1"));
            List<Field> ends = BLOCK_SIZES.stream()
                    .map(size -> Field.of("block_ends", inTime.next(spans.from(), size)))
                    .toList();
            Rel rel = spans.rel().with(Rel.concat(List.of(position), ends)).as("numbered");
            return new Numbered(shared ? rel.shared() : rel, spans, position, ends);
        }
    }

    private static Expr offset(Expr position, int blockSize) {
        return infix(position, " % ", number(blockSize));
    }
}
