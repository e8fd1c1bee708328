package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.not;

import io.dlproxy.catalog.bound.EntityTable;
import io.dlproxy.catalog.bound.ReferencedEntity;
import io.dlproxy.catalog.bound.WarehouseTable;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.value.Literals;
import java.util.ArrayList;
import java.util.List;

/** An entity's UNKNOWN row and its placeholders. No source ever had them, so none can have deleted them. */
public final class StandInRows {
    private StandInRows() {}

    /** The warehouse keys of those rows. */
    static Rel keys(PlanBuilder planner, WarehouseTable warehouse, ReferencedEntity entity) {
        TableScan row = planner.algebra.read(warehouse.table(), "entity");
        return row.rel()
                .where(eq(row.get(entity.bound().key()), unknownKey(entity.bound())))
                .select(row.get(warehouse.key()))
                .unionAll(placeholders(planner, warehouse, entity))
                .as("stand_ins");
    }

    /** A placeholder has NULL wherever no default applies, and its references lead to UNKNOWN. */
    private static Rel placeholders(PlanBuilder planner, WarehouseTable warehouse, ReferencedEntity entity) {
        EntityTable bound = entity.bound();
        List<Column> attributes = new ArrayList<>(warehouse.table().columns());
        attributes.removeAll(Rel.concat(List.of(bound.id()), bound.key(), bound.references()));
        attributes.removeIf(
                column -> column.filling() != Column.Filling.INSERTED || column.equals(warehouse.deletedFlag()));
        TableScan row = planner.algebra.read(warehouse.table(), "entity");
        Rel bare = row.rel()
                .where(and(attributes.stream()
                        .map(column -> isNull(row.get(column)))
                        .toList()));
        for (int i = 0; i < entity.targets().size(); i++) {
            EntityTable target = entity.targets().get(i);
            TableScan known = planner.algebra.read(target.table(), "referenced");
            bare = bare.whereNotExists(
                    known.rel().where(not(eq(known.get(target.key()), unknownKey(target)))),
                    eq(known.get(target.id()), row.get(bound.references().get(i))));
        }
        if (attributes.isEmpty()) { // any row may then be a placeholder, and those stay that are referred to
            Rel ids = entity.referrers().stream()
                    .map(referrer -> {
                        TableScan referring = planner.algebra.read(referrer.table(), "referring");
                        return referring.rel().select(List.of(referring.get(referrer.column())));
                    })
                    .reduce(Rel::unionAll)
                    .orElseThrow();
            bare = bare.whereExists(ids, eq(ids.fields().get(0), row.get(bound.id())));
        }
        return bare.select(row.get(warehouse.key()));
    }

    /** The key of the entity's UNKNOWN row. */
    public static List<Expr> unknownKey(EntityTable entity) {
        List<Expr> key = new ArrayList<>();
        for (Column column : entity.key()) {
            ColumnType type = column.type();
            List<String> declared = entity.entity().unknown();
            String text = !declared.isEmpty()
                    ? declared.get(key.size())
                    : type.kind() == Kind.TEXT ? "UNKNOWN" : type.kind().isMoment() ? "1900-01-01" : "-1";
            boolean hasDefault = type.kind() == Kind.TEXT
                    || type.kind().isMoment()
                    || (type.kind().isNumber() && type.kind() != Kind.BOOLEAN);
            if ((declared.isEmpty() && !hasDefault) || (type.kind() == Kind.TEXT && text.length() > type.size())) {
                throw entity.entity()
                        .refuse("'" + text + "' does not fit " + column.name() + " " + type.declaration()
                                + ". Give its UNKNOWN row another key in `unknown:`.");
            }
            key.add(Literals.of(text, type));
        }
        return key;
    }
}
