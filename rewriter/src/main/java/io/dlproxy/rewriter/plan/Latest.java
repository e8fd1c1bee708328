package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.eq;

import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.dialect.Dialect.LatestRowStrategy;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Each key's latest row, deletes included, in the shape that the engine runs best on this table.
 *
 * @param key the fields to join on: a planner knows more of the keys that are looked up than of those that are found
 */
public record Latest(Rel rel, PsaScan stored, List<Field> key) {
    Latest(Rel rel, PsaScan stored) {
        this(rel, stored, stored.key());
    }

    public static Latest of(PlanBuilder planner, Psa psa) {
        return of(planner, psa, stored -> Exprs.TRUE);
    }

    /** The latest among the {@code visible} rows. */
    static Latest of(PlanBuilder planner, Psa psa, Function<PsaScan, Expr> visible) {
        return of(planner, psa, visible, Keys.ALL, true);
    }

    /** The latest of some keys. Unless it stands {@code alone}, an aggregate takes all keys, so that the engine can share it. */
    static Latest among(PlanBuilder planner, Psa psa, Keys keys, boolean alone) {
        return of(planner, psa, stored -> Exprs.TRUE, keys, alone);
    }

    private static Latest of(PlanBuilder planner, Psa psa, Function<PsaScan, Expr> visible, Keys keys, boolean alone) {
        LatestRowStrategy shape = choose(planner, psa, findsEveryKey(psa));
        PsaScan all = new PsaScan(planner, psa);
        PsaScan stored = new PsaScan(shape == LatestRowStrategy.SEEK ? planner.within(Keys.ALL) : planner, psa);
        Supplier<Rel> candidates = () -> keys.narrow(stored.row.rel().where(visible.apply(stored)), stored.key());
        Rel rel = switch (shape) {
            case WINDOW -> numbered(candidates.get(), stored);
            // All steps descend, so that an index can be read backwards.
            case DISTINCT ->
                candidates
                        .get()
                        .firstOfEach(
                                stored.key().stream()
                                        .map(part -> new Order(part, true, false))
                                        .toList(),
                                stored.newestFirst())
                        .as("latest");
            case SEEK ->
                keys.narrow(all.row.rel().groupBy(all.key()).sortedBy(all.key()).as("keys"), all.key())
                        .lateral(false, () -> top(stored, and(eq(stored.key(), all.key()), visible.apply(stored))));
            case AGGREGATE -> {
                Field newest = all.row.get(stored.order().get(0));
                Rel rows = all.row.rel().where(visible.apply(all));
                Rel greatest = alone
                        ? keys.narrow(rows, all.key()).groupBy(all.key(), newest)
                        : keys.narrow(rows.groupBy(all.key(), newest).as("newest"), all.key());
                yield joinedTo(planner, stored, greatest.as("newest"), all.key(), newest, visible.apply(stored));
            }
        };
        return new Latest(rel, stored, shape == LatestRowStrategy.SEEK ? all.key() : stored.key());
    }

    /** Each row of {@code left} with the latest row of its {@code key}, or with NULLs. */
    static Latest beside(PlanBuilder planner, Psa psa, Rel left, List<Expr> key, boolean seeks) {
        if (shape(planner, psa, seeks) == LatestRowStrategy.SEEK) {
            choose(planner, psa, true);
            PsaScan stored = new PsaScan(planner.within(Keys.ALL), psa);
            return new Latest(left.lateral(true, () -> top(stored, eq(stored.key(), key))), stored);
        }
        Latest all = of(planner, psa);
        return new Latest(left.leftJoin(all.rel.as("latest"), eq(all.stored.key(), key)), all.stored);
    }

    /** For each key of {@code bounds}, the latest row whose order starts with {@code newest}. */
    static Latest startingAt(PlanBuilder planner, Psa psa, Rel bounds, List<Field> key, Field newest) {
        if (spanShape(planner, psa) != LatestRowStrategy.SEEK) {
            PsaScan stored = new PsaScan(planner, psa);
            return new Latest(joinedTo(planner, stored, bounds.as("bounds"), key, newest, Exprs.TRUE), stored);
        }
        PsaScan stored = new PsaScan(planner.within(Keys.ALL), psa);
        Column leading = stored.order().get(0);
        Supplier<Rel> lookup = () -> top(stored, and(eq(stored.key(), key), eq(stored.row.get(leading), newest)));
        return new Latest(bounds.sortedBy(key).as("bounds").lateral(false, lookup), stored);
    }

    /** The shape for most of a PSA's keys. {@code seeks} says whether an index on the key could find the rows in question. */
    static LatestRowStrategy shape(PlanBuilder planner, Psa psa, boolean seeks) {
        return shape(planner, psa, seeks, 4);
    }

    /** The same for each key's span at one moment. Lookups pay sooner, as a pass would work out every row's end. */
    static LatestRowStrategy spanShape(PlanBuilder planner, Psa psa) {
        return shape(planner, psa, findsEveryKey(psa), 2.5);
    }

    /** No lookup finds a NULL. */
    private static boolean findsEveryKey(Psa psa) {
        return psa.key().stream().noneMatch(Column::nullable);
    }

    /** A lookup takes as long as passing over {@code rowsPerLookup} rows. */
    private static LatestRowStrategy shape(PlanBuilder planner, Psa psa, boolean seeks, double rowsPerLookup) {
        boolean pays = planner.isNarrowed() || psa.versionsPerKey().orElse(rowsPerLookup) >= rowsPerLookup;
        return planner.dialect.latestRowStrategy(seeks && pays && psa.table().canSeek(psa.key()));
    }

    private static LatestRowStrategy choose(PlanBuilder planner, Psa psa, boolean seeks) {
        LatestRowStrategy shape = shape(planner, psa, seeks);
        String noLookup = !psa.table().canSeek(psa.key())
                ? "no index starts with the key"
                : seeks ? "its statistics show few rows for each key" : "its index cannot find a key that is NULL";
        planner.note("chose for " + psa.table().name()
                + switch (shape) {
                    case SEEK -> " a lookup for each key, as an index starts with the key";
                    case AGGREGATE ->
                        " a join to each key's greatest timestamp, as " + planner.dialect.productName()
                                + " scans faster than it sorts or seeks";
                    case WINDOW -> " a window over all rows, as " + noLookup;
                    case DISTINCT -> " a pass over all rows in order, as " + noLookup;
                });
        return shape;
    }

    /** The rows that are no deletes. */
    public Rel live() {
        return rel.where(stored.isLive());
    }

    private static Rel top(PsaScan stored, Expr condition) {
        return stored.row.rel().where(condition).first(stored.newestFirst()).as("latest");
    }

    static Rel numbered(Rel rows, PsaScan stored) {
        return rows.whereFirst(new Window(stored.key(), stored.newestFirst()).rowNumber());
    }

    /** For each key of {@code greatest}, the latest visible row whose order starts with {@code newest}. */
    private static Rel joinedTo(
            PlanBuilder planner, PsaScan stored, Rel greatest, List<Field> key, Field newest, Expr visible) {
        List<Column> leading = stored.order().subList(0, 1);
        List<Column> columns = Rel.concat(stored.psa.key(), leading);
        List<Field> values = Rel.concat(key, List.of(newest));
        Rel rows = stored.row
                .rel()
                .join(
                        greatest,
                        and(IntStream.range(0, columns.size())
                                .mapToObj(i -> columns.get(i).nullable()
                                        ? planner.scalars.notDistinct(stored.row.get(columns.get(i)), values.get(i))
                                        : eq(stored.row.get(columns.get(i)), values.get(i)))
                                .toList()));
        return stored.isSettledBy(leading) ? rows : numbered(rows.where(visible), stored);
    }
}
