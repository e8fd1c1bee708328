package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.isNotNull;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.when;
import static io.dlproxy.rewriter.plan.StandInRows.unknownKey;

import io.dlproxy.catalog.bound.EntityTable;
import io.dlproxy.catalog.bound.Staging;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.algebra.Window;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The rows that references need before their entity's own data has come: UNKNOWN, and a bare row for each new key. */
final class Placeholders {
    private final ScriptBuilder steps;
    private final Staging staging;
    private final Set<EntityTable> started = new HashSet<>();
    private final Set<EntityTable> finished = new HashSet<>();
    private final List<Runnable> closingCycles = new ArrayList<>();

    Placeholders(ScriptBuilder steps, Staging staging) {
        this.steps = steps;
        this.staging = staging;
    }

    /** Gives every entity that is referred to, however far, its UNKNOWN row. */
    void addUnknownRows() {
        staging.targets(staging.entity()).forEach(this::addUnknownRow);
        closingCycles.forEach(Runnable::run);
    }

    private void addUnknownRow(EntityTable entity) {
        if (!started.add(entity)) {
            return;
        }
        List<EntityTable> targets = staging.targets(entity);
        targets.forEach(this::addUnknownRow);
        for (int i = 0; i < targets.size(); i++) {
            Column column = entity.references().get(i);
            EntityTable target = targets.get(i);
            if (!finished.contains(target)) {
                closingCycles.add(() -> pointToUnknown(entity, column, target));
            }
        }
        Field id = unknownId();
        List<Field> key =
                unknownKey(entity).stream().map(value -> Field.of("key", value)).toList();
        add(entity, unknown(entity, id).where(isNull(id)).select(key).as("missing"), key);
        finished.add(entity);
    }

    private void pointToUnknown(EntityTable entity, Column column, EntityTable target) {
        TableScan row = steps.read(entity.table(), "entity");
        Field id = unknownId();
        steps.write.update(
                entity.table(),
                row.rel()
                        .where(eq(row.get(entity.key()), unknownKey(entity)), isNull(row.get(column)))
                        .join(unknown(target, id)),
                Map.of(entity.id(), row.get(entity.id())),
                Map.of(column, id));
    }

    /** Adds a row for each of these keys, which are distinct and new. Its references are all UNKNOWN. */
    void add(EntityTable entity, Rel keys, List<Field> key) {
        Map<Column, Expr> values = ScriptBuilder.zip(entity.key(), key);
        Rel rows = keys;
        List<EntityTable> targets = staging.targets(entity);
        for (int i = 0; i < targets.size(); i++) {
            Field id = unknownId();
            rows = rows.join(unknown(targets.get(i), id));
            values.put(entity.references().get(i), id);
        }
        insert(entity, rows, values, key);
    }

    /** Inserts the rows, and numbers them in the key's order if the table does not make its own ids. */
    void insert(EntityTable entity, Rel rows, Map<Column, Expr> values, List<Field> key) {
        if (entity.id().filling() != Column.Filling.INSERTED) {
            steps.write.insert(entity.table(), rows, values, null);
            return;
        }
        TableScan all = steps.read(entity.table(), "entity");
        Field last = all.get(entity.id());
        // MAX over a NULL raises SQL Server's warning 8153.
        Rel ids = all.rel().where(entity.id().nullable() ? isNotNull(last) : Exprs.TRUE);
        Expr place = new Window(
                        List.of(),
                        key.stream().map(field -> Order.by(field, false)).toList())
                .rowNumber();
        Map<Column, Expr> numbered = new LinkedHashMap<>(values);
        numbered.put(entity.id(), infix(when(lt(number(0), last), last, number(0)), " + ", place));
        steps.write.insert(
                entity.table(), rows.join(ids.groupBy(List.of(), last).as("last")), numbered, null);
    }

    /** A field for {@link #unknown} to fill. */
    static Field unknownId() {
        return Field.of("unknown_id", Exprs.NULL);
    }

    /** One row, in which {@code id} is the id of the entity's UNKNOWN row, or NULL while it has none. */
    Rel unknown(EntityTable entity, Field id) {
        TableScan row = steps.read(entity.table(), "entity");
        Rel found =
                row.rel().where(eq(row.get(entity.key()), unknownKey(entity))).select(List.of(row.get(entity.id())));
        return found.atMostOne(id).as("unknown_row");
    }
}
