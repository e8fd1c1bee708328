package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.isNotNull;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static io.dlproxy.rewriter.algebra.Exprs.sql;

import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.WarehouseTable;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.value.Conversion;
import io.dlproxy.rewriter.value.Literals;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** One reading of a warehouse table, and the keys in it that its source no longer has. */
public final class DeletedKeys {
    public final TableScan row;
    public final List<Field> key;
    private final PlanBuilder planner;
    private final WarehouseTable warehouse;

    public DeletedKeys(PlanBuilder planner, WarehouseTable warehouse) {
        this.planner = planner;
        this.warehouse = warehouse;
        this.row = planner.algebra.read(warehouse.table(), "warehouse");
        this.key = row.get(warehouse.key());
    }

    /** {@code DELETED_KEYS}, given the rows whose keys are absent. */
    public Rel view(Rel absent) {
        return distinct(absent.where(not(isFlagged())))
                .select(IntStream.range(0, key.size())
                        .mapToObj(i -> Field.of(warehouse.keyName(i, planner.dialect::fold), key.get(i)))
                        .toList());
    }

    public Rel distinct(Rel rows) {
        return warehouse.table().isUnique(warehouse.key())
                ? rows.select(key)
                : rows.groupBy(key).as("keys");
    }

    /** The rows that have a whole key, and neither one to keep nor one of an entity's {@link StandInRows}. */
    public Rel candidates() {
        List<Expr> conditions = new ArrayList<>();
        warehouse.key().stream().filter(Column::nullable).forEach(column -> conditions.add(isNotNull(row.get(column))));
        for (List<String> kept : warehouse.declared().keep()) {
            conditions.add(not(eq(
                    key,
                    IntStream.range(0, kept.size())
                            .mapToObj(i -> Literals.of(
                                    kept.get(i), warehouse.key().get(i).type()))
                            .toList())));
        }
        Rel rows = row.rel().where(and(conditions));
        if (warehouse.entity() == null) {
            return rows;
        }
        Rel standIns = StandInRows.keys(planner, warehouse, warehouse.entity());
        return rows.whereNotExists(standIns, eq(standIns.fields(), key));
    }

    /** The candidates whose key is absent by the warehouse's idea of equal text, and by the source's too. */
    public Rel absentFrom(Table source, List<Column> sourceKey) {
        List<Extract.Pair> pairs = pairs(sourceKey);
        TableScan present = planner.readInput(source, "src");
        Rel absent = candidates().whereNotExists(present.rel(), eq(planner.sourceKey(pairs, present), key));
        if (pairs.stream().anyMatch(DeletedKeys::collatesOtherwise)) {
            TableScan again = planner.readInput(source, "src");
            absent = absent.whereNotExists(
                    again.rel(),
                    and(pairs.stream().map(pair -> equalInSource(pair, again)).toList()));
        }
        // A source row without its key could be any of the absent ones.
        return planner.guards.nullKey(source, pairs).map(absent::whereNotExists).orElse(absent);
    }

    private static boolean collatesOtherwise(Extract.Pair pair) {
        ColumnType source = pair.source().type();
        ColumnType stored = pair.stored().type();
        return source.kind() == Kind.TEXT
                && stored.kind() == Kind.TEXT
                && !Objects.equals(source.collation(), stored.collation());
    }

    private Expr equalInSource(Extract.Pair pair, TableScan source) {
        return collatesOtherwise(pair)
                ? eq(
                        source.get(pair.source()),
                        new Conversion(planner.scalars, /* source= */ pair.stored(), /* stored= */ pair.source())
                                .ofSource(row.get(pair.stored())))
                : eq(planner.conversion(pair).ofSource(source.get(pair.source())), row.get(pair.stored()));
    }

    public List<Extract.Pair> pairs(List<Column> sourceKey) {
        return IntStream.range(0, sourceKey.size())
                .mapToObj(i ->
                        Extract.Pair.matched(sourceKey.get(i), warehouse.key().get(i)))
                .toList();
    }

    public Expr isFlagged() {
        Column flag = warehouse.deletedFlag();
        if (flag == null) {
            return Exprs.FALSE;
        }
        Field value = row.get(flag);
        Expr set = flag.type().kind() == Kind.TEXT
                ? eq(
                        sql("UPPER(RTRIM(", planner.scalars.strings().text(value, flag.type()), "))"),
                        flagValue(flag, true))
                : eq(value, flagValue(flag, true));
        return and(flag.nullable() ? isNotNull(value) : Exprs.TRUE, set);
    }

    public static Expr flagValue(Column flag, boolean deleted) {
        return Literals.of(
                flag.type().kind() == Kind.TEXT ? (deleted ? "Y" : "N") : (deleted ? "1" : "0"), flag.type());
    }
}
