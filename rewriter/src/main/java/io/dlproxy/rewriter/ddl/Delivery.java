package io.dlproxy.rewriter.ddl;

import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Landing;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.dialect.Dialect;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The table that an object's rows come from: its extract, its feed, or else its landing table.
 *
 * @param control the columns that describe a row, and need no place in the PSA
 */
record Delivery(DataObject object, Table table, List<String> control) {
    /** Its extract or its feed. */
    static Delivery of(Binder binder, DataObject object) throws SQLException {
        DataObject.Changes feed = object.changes();
        if (feed == null) {
            return new Delivery(object, binder.source(object), List.of());
        }
        List<String> control = new ArrayList<>(feed.control());
        if (feed.indicator() == null) {
            control.add(object.conventions().column(Role.CHANGE_DATA_INDICATOR));
        }
        return new Delivery(object, binder.table(object::refuse, feed.table(), "changes"), control);
    }

    static Delivery ofLanding(DataObject object, Table landing) {
        return new Delivery(
                object,
                landing,
                Stream.concat(
                                Stream.of(Role.values()).filter(Role::isStored).map(object.conventions()::column),
                                object.constants().keySet().stream())
                        .toList());
    }

    /** The columns that the PSA must have. */
    List<Column> columns() {
        return table.columns().stream()
                .filter(column -> !Names.contains(control, column.name())
                        && !Names.contains(object.ignore(), column.name())
                        && !column.name().startsWith("__$"))
                .toList();
    }

    /** The name of the column that is to store one of these. */
    String storedName(Dialect dialect, Column column) {
        String stored = object.storedName(column.name()).map(dialect::fold).orElse(column.name());
        boolean decides = object.compare() == DataObject.Compare.CHECKSUM
                && stored.equalsIgnoreCase(object.conventions().column(Role.CHECKSUM));
        if (!decides && stored.equalsIgnoreCase(column.name())) {
            Extract.refuseTechnicalName(object, table, column);
        }
        return stored;
    }

    /** The column that fills one of the PSA's. */
    Optional<Column> sourceOf(Column stored) {
        String renamed = object.columns().get(stored.name());
        if (!object.hasLocalInput()) {
            return Landing.columnFor(object, table, stored);
        }
        return renamed == null
                ? table.column(stored.name())
                : Optional.of(table.column(renamed, "columns", object::refuse));
    }

    /** The key for a new PSA. A feed's own primary key tells its changes apart too. */
    List<String> key() {
        return object.key().isEmpty()
                ? Binder.defaultKey(
                        object,
                        table.primaryKey().stream()
                                .filter(column -> !Names.contains(control, column.name()))
                                .toList())
                : object.key();
    }
}
