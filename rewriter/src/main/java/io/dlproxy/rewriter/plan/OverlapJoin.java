package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.coalesce;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.isNotNull;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;

import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.dialect.SpanJoins;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The outer join of referring spans to the referenced spans that they overlap. An engine joins on the key and then tests
 * every pair, which is quadratic in one key's versions. So a search first finds something more to join on.
 *
 * @param live whether a row refers to anything
 */
record OverlapJoin(SpanJoins engine, Rel rows, List<Expr> foreignKey, Expr live, Field from, Field to) {
    /** The spans in a block of each level, from the top. No join tests over 64 for a row, up to 64^3 spans a key. */
    private static final List<Integer> BLOCK_SIZES = List.of(64 * 64, 64);

    /** Tests every pair, for keys that have one span. */
    Rel plain(KeyedSpans target) {
        return rows.leftJoin(
                target.rel().as("referenced"), overlaps(target.key(), target.from(), target.to()), engine.rare(from));
    }

    /**
     * A binary search in each key's array of starts.
     *
     * <pre>
     * SELECT ... FROM (
     *   SELECT rows.*, unnest(the slice of all_starts.starts that the row overlaps) AS found
     *   FROM rows JOIN (SELECT key, array_agg(starts) FROM spans GROUP BY key) all_starts ON key
     * ) JOIN spans ON key AND spans.starts = found
     * </pre>
     */
    Rel bySearch(SpanJoins.SpanSearch search, KeyedSpans target) {
        // Expected to be few, they are what is hashed, and not the rows that they multiply.
        Rel spans = target.rel().where(engine.rare(target.from())).shared();
        List<Field> key = Field.copies(target.key());
        Field starts = Field.of("starts", target.from());
        Field found = Field.of("found", search.overlapping(live, starts, from, to));
        Rel searched = hashJoin(rows, spans.collect(key, starts).as("all_starts"), eq(key, foreignKey))
                .with(found)
                .as("searched");
        Expr isFound = and(eq(target.from(), found), overlaps(target.key(), target.from(), target.to()));
        return hashJoin(searched, spans.as("referenced"), isFound).where(search.discount(from));
    }

    /** A left join, written as a full one: PostgreSQL cannot run that as a nested loop, however few rows it expects. */
    private Rel hashJoin(Rel left, Rel right, Expr condition) {
        return left.fullJoin(right, condition).where(Exprs.seldom(isNotNull(from)));
    }

    /**
     * Descends through blocks of consecutive spans, as through a B-tree. A key that fits in one block has no row at that
     * level, so that usually both joins to blocks find an empty table.
     *
     * <pre>
     * SELECT ... FROM rows
     * LEFT JOIN blocks of 4096 large ON key AND overlap
     * LEFT JOIN blocks of 64 small ON key AND small is in COALESCE(large, the first) AND overlap
     * LEFT JOIN spans ON key AND the span is in COALESCE(small, the first) AND overlap
     * </pre>
     *
     * @param again plans the spans anew, for at least the keys that have more than so many
     */
    Rel byBlocks(KeyedSpans target, IntFunction<KeyedSpans> again) {
        Numbered all = Numbered.of(target, engine.sharesSpans());
        Rel joined = rows;
        Parent parent = position -> Exprs.TRUE;
        for (int size : BLOCK_SIZES) {
            Numbered spans = engine.sharesSpans() ? all : Numbered.of(again.apply(size), false);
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
            joined = joined.leftJoin(blocks, parent.holds(first), overlaps(key, starts, ends));
            parent = position -> eq(infix(position, " - ", offset(position, size)), coalesce(first, number(0)));
        }
        return joined.leftJoin(
                all.rel.as("referenced"),
                parent.holds(all.position),
                overlaps(target.key(), target.from(), target.to()));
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

    private Expr overlaps(List<Field> key, Expr otherFrom, Expr otherTo) {
        return and(eq(key, foreignKey), engine.overlap(live, from, to, otherFrom, otherTo));
    }
}
