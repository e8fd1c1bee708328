package io.dlproxy.rewriter.pattern;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.eq;

import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.dialect.Dialect.LatestShape;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Each key's latest row, deletes included, in the shape that the engine runs best on this table. */
public record Latest(Rel rel, Stored stored) {
    /** Narrows a relation to some of its keys, given the fields that hold them. */
    interface KeyFilter extends BiFunction<Rel, List<Field>, Rel> {
        KeyFilter ALL = (rel, key) -> rel;
    }

    public static Latest of(Planner planner, Psa psa) {
        return of(planner, psa, stored -> Exprs.TRUE, KeyFilter.ALL);
    }

    /** The latest among the {@code visible} rows, for the keys that pass the filter. */
    static Latest of(Planner planner, Psa psa, Function<Stored, Expr> visible, KeyFilter keys) {
        Stored stored = new Stored(planner, psa);
        boolean nullKeys = psa.key().stream().anyMatch(Column::nullable); // which no lookup would find
        Rel rel = switch (planner.dialect.latestShape(!nullKeys && psa.table().canSeek(psa.key()))) {
            case WINDOW -> numbered(keys.apply(stored.row.rel().where(visible.apply(stored)), stored.key()), stored);
            case SEEK -> {
                Stored all = new Stored(planner, psa);
                Rel distinct = keys.apply(all.row.rel().groupBy(all.key()).as("keys"), all.key());
                yield distinct.lateral(
                        false, () -> top(stored, and(eq(stored.key(), all.key()), visible.apply(stored))));
            }
            case AGGREGATE -> joinedToNewest(planner, stored, visible, keys);
        };
        return new Latest(rel, stored);
    }

    /** Each row of {@code left} with the latest row of its {@code key}, or with NULLs. */
    static Latest beside(Planner planner, Psa psa, Rel left, List<Expr> key, boolean seeks) {
        if (planner.dialect.latestShape(seeks && psa.table().canSeek(psa.key())) == LatestShape.SEEK) {
            Stored stored = new Stored(planner, psa);
            return new Latest(left.lateral(true, () -> top(stored, eq(stored.key(), key))), stored);
        }
        Latest all = of(planner, psa);
        return new Latest(left.leftJoin(all.rel.as("latest"), eq(all.stored.key(), key)), all.stored);
    }

    /** The rows that are no deletes. */
    public Rel live() {
        return rel.where(stored.isLive());
    }

    private static Rel top(Stored stored, Expr condition) {
        return stored.row.rel().where(condition).first(stored.newestFirst()).as("latest");
    }

    private static Rel numbered(Rel rows, Stored stored) {
        return Planner.firstOfEach(rows, new Window(stored.key(), stored.newestFirst()).rowNumber());
    }

    private static Rel joinedToNewest(Planner planner, Stored stored, Function<Stored, Expr> visible, KeyFilter keys) {
        Stored all = new Stored(planner, stored.psa);
        Column leading = stored.order().get(0);
        Rel newest = all.row
                .rel()
                .where(visible.apply(all))
                .groupBy(all.key(), all.row.get(leading))
                .as("newest");
        List<Expr> same = Rel.concat(stored.psa.key(), List.of(leading)).stream()
                .map(column -> column.nullable()
                        ? planner.scalars.notDistinct(stored.row.get(column), all.row.get(column))
                        : eq(stored.row.get(column), all.row.get(column)))
                .toList();
        Rel rows = stored.row.rel().join(keys.apply(newest, all.key()).as("newest"), and(same));

        return stored.isSettledBy(List.of(leading)) ? rows : numbered(rows.where(visible.apply(stored)), stored);
    }
}
