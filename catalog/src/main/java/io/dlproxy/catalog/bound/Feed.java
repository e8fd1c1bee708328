package io.dlproxy.catalog.bound;

import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object's change feed. Without an {@code indicator}, every row is an insert or an update. */
public record Feed(
        Extract rows,
        DataObject.Changes declared,
        Column timestamp,
        List<Column> sequence,
        @Nullable Column indicator) {

    static Feed bind(Psa psa, DataObject.Changes declared, Table table) {
        DataObject object = psa.object();
        Column timestamp = Psa.moment(object, table, declared.timestamp(), "timestamp");
        List<Column> sequence = declared.sequence().stream()
                .map(name -> table.column(name, "sequence", object::refuse))
                .toList();
        Column indicator = declared.indicator() != null
                ? table.column(declared.indicator(), "indicator", object::refuse)
                : table.column(object.conventions().column(Role.CHANGE_DATA_INDICATOR))
                        .orElse(null);
        if (indicator == null
                && !(declared.delete().isEmpty() && declared.skip().isEmpty())) {
            throw object.lacks("feed's indicator column, for `delete:` and `skip:`", "indicator: op");
        }
        List<Column> control = new ArrayList<>(sequence);
        control.add(timestamp);
        if (indicator != null) {
            control.add(indicator);
        }
        return new Feed(Extract.bind(psa, table, control), declared, timestamp, sequence, indicator);
    }
}
