package io.dlproxy.catalog.bound;

import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An object's change feed. Without an {@code indicator} or {@code deleteIf}, every row is an insert or an update.
 * Without a {@code timestamp}, its rows are dated by their load.
 */
public record Feed(
        Extract rows,
        DataObject.Changes declared,
        @Nullable Column timestamp,
        List<Column> sequence,
        @Nullable Column indicator,
        @Nullable Column deleteIf) {

    static Feed bind(Psa psa, DataObject.Changes declared, Table table) {
        DataObject object = psa.object();
        Column timestamp =
                declared.timestamp() == null ? null : Psa.moment(object, table, declared.timestamp(), "timestamp");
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
        Column deleteIf =
                declared.deleteIf() == null ? null : table.column(declared.deleteIf(), "deleteIf", object::refuse);
        if (deleteIf != null && !deleteIf.nullable()) {
            throw object.refuse(
                    table.name() + "." + deleteIf.name()
                            + " is NOT NULL, so `deleteIf:` would make every row a delete. Name it in `indicator:`, and its values in `delete:`.");
        }
        List<Column> control = Stream.concat(sequence.stream(), Stream.of(timestamp, indicator, deleteIf))
                .filter(Objects::nonNull)
                .toList();
        return new Feed(Extract.bind(psa, table, control), declared, timestamp, sequence, indicator, deleteIf);
    }

    /** The timestamp, paired with the column that leads the PSA's order; nothing if the feed has none. */
    public List<Extract.Pair> moment() {
        return timestamp == null
                ? List.of()
                : List.of(new Extract.Pair(timestamp, rows.psa().order().get(0), Extract.Pair.Use.INSTANT));
    }
}
