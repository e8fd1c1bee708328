package io.dlproxy.rewriter.algebra;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.sql.SqlKind;

/** One step of an ordering, in which NULL is the lowest value. */
public record Order(Field field, boolean descending, boolean nullable) {
    public static Order by(Field field, boolean nullable) {
        return new Order(field, false, nullable);
    }

    public static List<Order> reversed(List<Order> orders) {
        return orders.stream()
                .map(order -> new Order(order.field, !order.descending, order.nullable))
                .toList();
    }

    RelFieldCollation collation(Scope scope) {
        RelFieldCollation.NullDirection nulls =
                descending ? RelFieldCollation.NullDirection.LAST : RelFieldCollation.NullDirection.FIRST;
        return new RelFieldCollation(
                scope.position(field),
                descending ? RelFieldCollation.Direction.DESCENDING : RelFieldCollation.Direction.ASCENDING,
                nullable ? nulls : RelFieldCollation.NullDirection.UNSPECIFIED);
    }

    RexFieldCollation inWindow(Scope scope) {
        Set<SqlKind> flags = EnumSet.noneOf(SqlKind.class);
        if (descending) {
            flags.add(SqlKind.DESCENDING);
        }
        if (nullable) {
            flags.add(descending ? SqlKind.NULLS_LAST : SqlKind.NULLS_FIRST);
        }
        return new RexFieldCollation(field.in(scope), flags);
    }
}
