package io.dlproxy.catalog.bound;

import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * An object's landing table.
 *
 * @param columns its column for each of the PSA's that it has, in the PSA's order
 */
public record Landing(Extract rows, Map<Column, Column> columns) {
    static Landing bind(Psa psa, Table table) {
        DataObject object = psa.object();
        List<Role> needed = new ArrayList<>(List.of(Role.INSCRIPTION_TIMESTAMP, Role.CHANGE_DATA_INDICATOR));
        if (object.isInSourceTime()) {
            needed.add(Role.SOURCE_TIMESTAMP);
        }
        needed.forEach(role -> table.column(object.conventions().column(role), role.key(), object::refuse));
        Map<String, String> renames = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        renames.putAll(object.columns());
        renames.keySet().removeIf(name -> table.column(name).isPresent());
        List<Column> control = new ArrayList<>(Psa.technical(object, table).values());
        object.constants().keySet().forEach(name -> table.column(name).ifPresent(control::add));
        Extract rows = Extract.bind(psa, table, control, renames);
        if (object.hasLocalInput() && !rows.dropped().isEmpty()) {
            throw object.refuse(psa.table().name() + " has the column "
                    + rows.dropped().get(0).name() + ", which " + table.name()
                    + " lacks. Add it with `dlproxy ddl --apply`, or list it under `ignore:`.");
        }
        Map<Column, Column> columns = new LinkedHashMap<>();
        for (Column stored : psa.table().columns()) {
            columnFor(object, table, stored).ifPresent(column -> columns.put(stored, column));
        }
        return new Landing(rows, columns);
    }

    /** A landing table's column for one of the PSA's. It may be named as in the PSA, or as in the source. */
    public static Optional<Column> columnFor(DataObject object, Table landing, Column stored) {
        return landing.column(stored.name())
                .or(() ->
                        Optional.ofNullable(object.columns().get(stored.name())).flatMap(landing::column));
    }

    public Table table() {
        return rows.table();
    }

    public Map<Role, Column> technical() {
        return Psa.technical(rows.psa().object(), table());
    }
}
