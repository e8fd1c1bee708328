package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.cast;

import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.bound.Tree;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.dialect.Scalars;
import io.dlproxy.rewriter.value.Conversion;
import io.dlproxy.rewriter.value.Timestamps;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The technical columns of a joined history, which describe the version that caused a row, in whichever PSA it is.
 *
 * @param columns the root's, each in a type that holds the values of every PSA in the tree
 */
public record Causes(Psa root, Map<Role, Column> columns) {
    public static Causes of(Scalars scalars, Tree tree) {
        Map<Role, Column> columns = new EnumMap<>(tree.psa().technical());
        columns.remove(Role.CHANGE_DATA_INDICATOR);
        columns.replaceAll((role, column) -> widened(scalars, tree, role, column));
        return new Causes(tree.psa(), columns);
    }

    private static Column widened(Scalars scalars, Tree tree, Role role, Column narrower) {
        Optional<Column> own = tree.psa().column(role);
        Column column = new Column(
                narrower.name(),
                own.filter(other -> !other.type()
                                .declaration()
                                .equals(narrower.type().declaration()))
                        .map(other -> new Conversion(scalars, other, narrower).commonType())
                        .orElse(narrower.type()),
                narrower.nullable() || own.map(Column::nullable).orElse(true),
                Column.Filling.COMPUTED);
        for (Tree.Branch branch : tree.branches()) {
            column = widened(scalars, branch.target(), role, column);
        }
        return column;
    }

    /** All of the root's columns, with these in place of its own. */
    public List<Column> rootColumns() {
        List<Column> causal = List.copyOf(columns.values());
        return root.table().columns().stream()
                .map(column -> indexOf(column) < 0 ? column : causal.get(indexOf(column)))
                .toList();
    }

    /** The place among {@link #columns} of the one that stands for a column of the root, or -1. */
    int indexOf(Column stored) {
        return columns.values().stream().map(Column::name).toList().indexOf(stored.name());
    }

    /** A version's values; NULL for those that its PSA lacks. */
    List<Field> values(PlanBuilder planner, PsaScan stored) {
        return columns.entrySet().stream()
                .map(common -> Field.of(
                        common.getValue().name(),
                        stored.psa
                                .column(common.getKey())
                                .map(own -> convert(planner, stored, own, common.getValue()))
                                .orElseGet(() -> nullOf(
                                        planner.scalars, common.getValue().type()))))
                .toList();
    }

    private Expr convert(PlanBuilder planner, PsaScan stored, Column own, Column common) {
        Expr value = stored.row.get(own);
        // Each object has its own clock. An engine's own cast to a type with a zone would take the session's.
        if (own.type().kind() == Kind.TIMESTAMP || own.type().kind() == Kind.DATE) {
            Timestamps clock = new Timestamps(planner.scalars, Timestamps.clockOf(stored.psa, own));
            boolean moves = common.type().kind() == Kind.TIMESTAMP_TZ
                    || (common.type().kind() == Kind.TIMESTAMP
                            && !clock.clock().equals(Timestamps.clockOf(root, common)));
            if (moves) {
                return clock.write(root, common, clock.read(stored.psa, own, value));
            }
        }
        return own.type().equals(common.type())
                ? value
                : planner.conversion(new Extract.Pair(own, common)).ofSource(value);
    }

    private static Expr nullOf(Scalars scalars, ColumnType type) {
        Expr none = cast(Exprs.NULL, type.declaration());
        return type.collation() == null ? none : scalars.strings().collate(none, type.collation());
    }
}
