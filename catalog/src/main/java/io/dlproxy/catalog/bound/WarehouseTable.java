package io.dlproxy.catalog.bound;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A warehouse table whose keys may leave the source.
 *
 * @param keyNames the object's names for the columns of {@code key}
 * @param entity the entity whose table it is, if others refer to that
 */
public record WarehouseTable(
        DataObject object,
        DataObject.Warehouse declared,
        Table table,
        List<String> keyNames,
        List<Column> key,
        @Nullable Column deletedFlag,
        @Nullable ReferencedEntity entity) {

    static WarehouseTable bind(
            Binder binder, DataObject object, List<String> keyNames, DataObject.Warehouse declared, Table table)
            throws SQLException {
        List<String> names = declared.key().isEmpty() ? keyNames : declared.key();
        if (names.size() != keyNames.size()) {
            throw object.refuse(
                    "the `key:` of " + table.name() + " must list one column for each of " + keyNames + ".");
        }
        for (List<String> kept : declared.keep()) {
            if (kept.size() != names.size()) {
                throw object.refuse("`keep:` lists " + kept + ", but the key is " + names
                        + ". Write each key of several columns as a list of its own, as in `keep: [[1, a]]`.");
            }
        }
        String flag = declared.deletedFlag();
        return new WarehouseTable(
                object,
                declared,
                table,
                keyNames,
                names.stream()
                        .map(name -> table.column(name, "key", object::refuse))
                        .toList(),
                flag == null ? null : table.column(flag, "deletedFlag", object::refuse),
                ReferencedEntity.storedIn(binder, table).orElse(null));
    }

    /** The object's name for a key column: as the table spells it if that is the same name, else {@code respelled}. */
    public String keyName(int index, UnaryOperator<String> respelled) {
        String own = key.get(index).name();
        return own.equalsIgnoreCase(keyNames.get(index)) ? own : respelled.apply(keyNames.get(index));
    }
}
