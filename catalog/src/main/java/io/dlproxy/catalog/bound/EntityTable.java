package io.dlproxy.catalog.bound;

import io.dlproxy.catalog.Entity;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import java.util.List;

/**
 * An entity's table.
 *
 * @param references its column for each of the entity's references, in their order
 */
public record EntityTable(Entity entity, Table table, Column id, List<Column> key, List<Column> references) {
    static EntityTable bind(Entity entity, Table table) {
        return new EntityTable(
                entity,
                table,
                table.column(entity.id(), "id", entity::refuse),
                entity.key().stream()
                        .map(name -> table.column(name, "key", entity::refuse))
                        .toList(),
                entity.references().stream()
                        .map(reference -> table.column(reference.column(), "references", entity::refuse))
                        .toList());
    }
}
