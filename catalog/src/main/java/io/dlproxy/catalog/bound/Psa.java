package io.dlproxy.catalog.bound;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * An object's persistent staging table.
 *
 * @param business every column that is not technical, the key's included, in the table's order
 * @param order the columns by which a key's rows follow one another
 * @param versionsPerKey about how many rows a key has on average, if statistics tell; for a key of several columns, at most
 */
public record Psa(
        DataObject object,
        Table table,
        List<Column> key,
        List<Column> business,
        Map<Role, Column> technical,
        List<Column> order,
        Column timeline,
        OptionalDouble versionsPerKey) {

    static Psa bind(DataObject object, Table table) {
        Map<Role, Column> technical = technical(object, table);
        List<Role> leading = object.isInSourceTime()
                ? List.of(Role.SOURCE_TIMESTAMP, Role.INSCRIPTION_TIMESTAMP)
                : List.of(Role.INSCRIPTION_TIMESTAMP);
        List<Column> order = new ArrayList<>();
        for (Role role : leading) {
            order.add(moment(object, table, object.conventions().column(role), role.key()));
        }
        Optional.ofNullable(technical.get(Role.INSCRIPTION_RECORD_ID)).ifPresent(order::add);
        Role indicator = Role.CHANGE_DATA_INDICATOR;
        table.column(object.conventions().column(indicator), indicator.key(), object::refuse);

        List<Column> business = table.columns().stream()
                .filter(column -> !technical.containsValue(column))
                .toList();
        Column timeline =
                object.timeline() == null ? order.get(0) : moment(object, table, object.timeline(), "timeline");
        return new Psa(
                object,
                table,
                key(object, table, business),
                business,
                technical,
                List.copyOf(order),
                timeline,
                OptionalDouble.empty());
    }

    /** With what statistics say of how many rows share a column's value. */
    Psa with(Map<String, Double> rowsPerValue) {
        OptionalDouble versions = key.stream()
                .map(part -> rowsPerValue.get(part.name()))
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .min();
        return new Psa(object, table, key, business, technical, order, timeline, versions);
    }

    /** The table's technical columns, be it a PSA or a landing table. */
    static Map<Role, Column> technical(DataObject object, Table table) {
        Map<Role, Column> technical = new EnumMap<>(Role.class);
        for (Role role : Role.values()) {
            if (role.isStored()) {
                table.column(object.conventions().column(role)).ifPresent(column -> technical.put(role, column));
            }
        }
        return technical;
    }

    static Column moment(DataObject object, Table table, String name, String setting) {
        Column column = table.column(name, setting, object::refuse);
        if (!column.type().kind().isMoment()) {
            throw object.refuse(table.name() + "." + column.name() + " is of type "
                    + column.type().declaration() + ". Name a date or timestamp column in `" + setting + ":`.");
        }
        return column;
    }

    private static List<Column> key(DataObject object, Table table, List<Column> business) {
        List<Column> key = object.key().isEmpty()
                ? table.primaryKey().stream().filter(business::contains).toList()
                : object.key().stream()
                        .map(name -> table.column(
                                name,
                                "key",
                                problem -> object.refuse(
                                        problem + " If the key has changed, name a new table in `psa:`.")))
                        .toList();
        if (key.isEmpty() || (object.key().isEmpty() && key.equals(table.primaryKey()))) {
            // A primary key without a technical column is a surrogate: it tells versions apart, not keys.
            throw object.lacks("key", "key: [id]");
        }
        if (!business.containsAll(key)) {
            throw object.refuse("its key holds a technical column. List only business columns in `key:`.");
        }
        return key;
    }

    public Optional<Column> column(Role role) {
        return Optional.ofNullable(technical.get(role));
    }

    public Column indicator() {
        return requireNonNull(technical.get(Role.CHANGE_DATA_INDICATOR));
    }

    public Column inscribed() {
        return requireNonNull(technical.get(Role.INSCRIPTION_TIMESTAMP));
    }
}
