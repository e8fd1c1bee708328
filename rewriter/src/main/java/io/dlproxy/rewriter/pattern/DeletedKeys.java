package io.dlproxy.rewriter.pattern;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.isNotNull;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.string;

import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.WarehouseTable;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Reading;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Scalars;
import io.dlproxy.rewriter.value.Literals;
import io.dlproxy.rewriter.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** {@code DELETED_KEYS}: the keys that are live in a warehouse table and absent from the source. */
final class DeletedKeys {
    private DeletedKeys() {}

    static Rel plan(Planner planner, WarehouseTable warehouse, Table sourceTable, List<Column> sourceKey) {
        List<Extract.Pair> pairs = IntStream.range(0, sourceKey.size())
                .mapToObj(
                        i -> new Extract.Pair(sourceKey.get(i), warehouse.key().get(i)))
                .toList();
        Reading rows = planner.algebra.read(warehouse.table(), "warehouse");
        Reading source = planner.algebra.read(sourceTable, "src");
        List<Field> key = rows.get(warehouse.key());
        Rel absent = rows.rel()
                .where(isCandidate(warehouse, rows), not(isFlagged(planner.scalars, warehouse, rows)))
                .whereNotExists(source.rel(), eq(planner.sourceKey(pairs, source), key));
        Rel distinct = warehouse.table().isUnique(warehouse.key())
                ? absent
                : absent.groupBy(key).as("absent");
        return withoutNullKeys(planner, distinct, sourceTable, pairs)
                .select(IntStream.range(0, key.size())
                        .mapToObj(i -> Field.of(warehouse.keyName(i, planner.dialect::fold), key.get(i)))
                        .toList());
    }

    /** Whether the row has a whole key, and not one of those to keep. */
    static Expr isCandidate(WarehouseTable warehouse, Reading rows) {
        List<Expr> conditions = new ArrayList<>();
        warehouse.key().stream()
                .filter(Column::nullable)
                .forEach(column -> conditions.add(isNotNull(rows.get(column))));
        for (List<String> kept : warehouse.declared().keep()) {
            List<Expr> values = IntStream.range(0, kept.size())
                    .mapToObj(
                            i -> Literals.of(kept.get(i), warehouse.key().get(i).type()))
                    .toList();
            conditions.add(not(eq(rows.get(warehouse.key()), values)));
        }
        return and(conditions);
    }

    static Expr isFlagged(Scalars scalars, WarehouseTable warehouse, Reading rows) {
        Column flag = warehouse.deletedFlag();
        if (flag == null) {
            return Exprs.FALSE;
        }
        Field value = rows.get(flag);
        Expr set = flag.type().kind() == Kind.TEXT
                ? eq(sql("UPPER(RTRIM(", scalars.text(value, flag.type()), "))"), string("Y"))
                : eq(value, Literals.of("1", flag.type()));
        return and(flag.nullable() ? isNotNull(value) : Exprs.TRUE, set);
    }

    /** A source row without its key could be any of the absent ones, so none is reported while there is one. */
    private static Rel withoutNullKeys(Planner planner, Rel absent, Table sourceTable, List<Extract.Pair> pairs) {
        if (pairs.stream().noneMatch(pair -> pair.source().nullable())) {
            return absent;
        }
        Reading source = planner.algebra.read(sourceTable, "src");
        List<Value> key = planner.held(pairs, source);
        Rel broken = source.rel()
                .with(Value.fields(key))
                .as("src_keys")
                .where(Planner.hasNull(key))
                .first(List.of(Order.by(key.get(0).field(), false)))
                .as("null_key");
        return absent.whereNotExists(broken.where(planner.refuseNullKey(sourceTable, key, Exprs.TRUE)));
    }
}
