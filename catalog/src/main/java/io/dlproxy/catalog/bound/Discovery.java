package io.dlproxy.catalog.bound;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.Conventions;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Place;
import io.dlproxy.catalog.Section;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Definitions;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The catalog of a database that has no catalog file. */
public final class Discovery {
    private static final Place PLACE = new Place("no catalog file", 0);
    private static final String MARKER = Conventions.DEFAULT.column(Conventions.Role.INSCRIPTION_TIMESTAMP);

    private Discovery() {}

    /** Every table whose primary key holds the inscription timestamp, by its name and by {@code schema.name}. */
    public static Catalog discover(Definitions definitions) throws SQLException {
        Map<String, List<TableName>> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (TableName table : definitions.tablesKeyedBy(MARKER)) {
            if (table.isOurs()) {
                continue;
            }
            for (String name : new LinkedHashSet<>(List.of(table.name(), table.toString()))) {
                byName.computeIfAbsent(name, unused -> new ArrayList<>()).add(table);
            }
        }
        Map<String, Supplier<DataObject>> objects = new HashMap<>();
        byName.forEach((name, tables) -> objects.put(name, () -> only(name, tables)));
        String remedy = "Without a catalog file, the objects are the tables whose primary key holds " + MARKER
                + "; set dlproxy.catalog to declare others.";
        String declare = "Declare it in a catalog file, and set dlproxy.catalog.";
        return new Catalog(
                new Section<>("object", remedy, objects),
                new Section<>("entity", declare, Map.of()),
                new Section<>("connection", declare, Map.of()));
    }

    private static DataObject only(String name, List<TableName> tables) {
        if (tables.size() > 1) {
            throw DlproxyException.ofStatement("'" + name + "' could be any of " + tables + ". Name one in quotes, as '"
                    + tables.get(0) + "', or declare it in a catalog file.");
        }
        return DataObject.ofPsa(name, PLACE, tables.get(0));
    }
}
