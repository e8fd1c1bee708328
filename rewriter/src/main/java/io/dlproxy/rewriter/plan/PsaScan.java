package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.coalesce;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.dialect.Scalars;
import io.dlproxy.rewriter.value.Indicator;
import io.dlproxy.rewriter.value.Literals;
import io.dlproxy.rewriter.value.Timestamps;
import java.time.LocalDateTime;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One reading of a PSA, and what its rows mean. */
public final class PsaScan {
    private static final LocalDateTime YEAR_ONE = LocalDateTime.of(1, 1, 1, 0, 0);

    final Psa psa;
    public final TableScan row;
    private final Scalars scalars;
    private final Timestamps timeline;

    public PsaScan(PlanBuilder planner, Psa psa) {
        this(planner, psa, planner.read(psa));
    }

    public PsaScan(PlanBuilder planner, Psa psa, TableScan row) {
        this.psa = psa;
        this.row = row;
        this.scalars = planner.scalars;
        this.timeline = planner.timestamps();
    }

    /** The key's positions among the PSA's columns. */
    static List<Integer> keyPositions(Psa psa) {
        return psa.key().stream().map(psa.table().columns()::indexOf).toList();
    }

    public List<Field> key() {
        return row.get(psa.key());
    }

    /** All of the PSA's columns. */
    public List<Field> columns() {
        return row.get(psa.table().columns());
    }

    /** The columns that order a key's rows, up to the one that settles every tie. */
    public List<Column> order() {
        List<Column> order = psa.order();
        for (int n = 1; n < order.size(); n++) {
            if (isSettledBy(order.subList(0, n))) {
                return order.subList(0, n);
            }
        }
        return order;
    }

    boolean isSettledBy(List<Column> order) {
        List<Column> columns = Rel.concat(psa.key(), order);
        return psa.table().isUnique(columns) && columns.stream().noneMatch(Column::nullable);
    }

    List<Order> oldestFirst() {
        return order().stream()
                .map(column -> Order.by(row.get(column), column.nullable()))
                .toList();
    }

    public List<Order> newestFirst() {
        return Order.reversed(oldestFirst());
    }

    /** Each key's latest row among {@code rows}, which come from this reading. */
    Rel latestOf(Rel rows) {
        return rows.whereFirst(new Window(key(), newestFirst()).rowNumber());
    }

    /** The one latest row that meets the conditions. */
    public Rel latestWhere(Expr... conditions) {
        return row.rel().where(conditions).first(newestFirst()).as("latest");
    }

    /** For each key of {@code greatest}, the latest visible row whose order starts with {@code newest}. */
    public Rel latestAt(Rel greatest, List<Field> key, Field newest, Expr visible) {
        List<Column> leading = order().subList(0, 1);
        List<Column> columns = Rel.concat(psa.key(), leading);
        List<Field> values = Rel.concat(key, List.of(newest));
        Rel rows = row.rel()
                .join(
                        greatest,
                        and(IntStream.range(0, columns.size())
                                .mapToObj(i -> columns.get(i).nullable()
                                        ? scalars.comparisons().notDistinct(row.get(columns.get(i)), values.get(i))
                                        : eq(row.get(columns.get(i)), values.get(i)))
                                .toList()));
        return isSettledBy(leading) ? rows : latestOf(rows.where(visible));
    }

    /** {@link Indicator#LIVE} or {@link Indicator#DELETED}. */
    public Expr state() {
        return Indicator.stateOfStored(scalars, psa.object(), psa.table(), psa.indicator(), row.get(psa.indicator()));
    }

    public Expr isLive() {
        return Indicator.isLive(state());
    }

    /** Where the row starts on the timeline. A window function, if {@link #startDependsOnOtherRows}. */
    public Expr start() {
        // Newest first, as in the window that finds the ends, so that one sort serves both.
        Expr isFirst = isNull(new Window(key(), newestFirst()).next(number(1)));
        Expr stated = timestamp(
                timeline,
                psa.timeline(),
                () -> startDependsOnOtherRows() ? when(isFirst, yearOne(), changed()) : yearOne());
        // A delete only repeats the business values of the row before it, the timeline's among them.
        return psa.business().contains(psa.timeline())
                ? when(eq(state(), Indicator.DELETED), changed(), stated)
                : stated;
    }

    /** Whether a key's rows follow one another along the timeline itself. */
    public boolean startsInOrder() {
        return psa.timeline().equals(psa.order().get(0)) && timeline.keepsOrder(psa, psa.timeline());
    }

    /** Whether a row without a start can follow one that has a start. From year one it would hide all earlier rows. */
    boolean startDependsOnOtherRows() {
        return psa.timeline().nullable() && !psa.timeline().equals(psa.order().get(0));
    }

    /** The source timestamp, or failing that the inscription timestamp. */
    private Expr changed() {
        return psa.column(Role.SOURCE_TIMESTAMP)
                .filter(column -> column.type().kind().isMoment())
                .map(column -> timestamp(timeline, column, () -> inscribed(timeline)))
                .orElseGet(() -> inscribed(timeline));
    }

    Expr inscribed(Timestamps clock) {
        return timestamp(clock, psa.inscribed(), this::yearOne);
    }

    private Expr yearOne() {
        return Literals.timestamp(scalars, YEAR_ONE);
    }

    private Expr timestamp(Timestamps clock, Column column, Supplier<Expr> ifNull) {
        Expr value = clock.read(psa, column, row.get(column));
        return column.nullable() ? coalesce(value, ifNull.get()) : value;
    }
}
