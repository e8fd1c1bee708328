package io.dlproxy.catalog.bound;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Entity;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.Section;
import io.dlproxy.catalog.Source;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.table.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds a catalog's names to one database's tables and columns. It reads each table's definition once, so it is made anew to see changes. */
public final class Binder {
    private final Catalog catalog;
    private final Definitions definitions;
    private final Map<TableName, Table> tables;
    private final @Nullable Map<TableName, Map<String, Double>> statistics;
    private final boolean ownTables;

    /** Gets each table that is asked for, with the catalog's name for it, and gives the one to plan with. */
    private final BiFunction<TableName, Table, Table> onUse;

    public Binder(Catalog catalog, Definitions definitions) {
        this(catalog, definitions, new HashMap<>(), null, false, (name, table) -> table);
    }

    private Binder(
            Catalog catalog,
            Definitions definitions,
            Map<TableName, Table> tables,
            @Nullable Map<TableName, Map<String, Double>> statistics,
            boolean ownTables,
            BiFunction<TableName, Table, Table> onUse) {
        this.catalog = catalog;
        this.definitions = definitions;
        this.tables = tables;
        this.statistics = statistics;
        this.ownTables = ownTables;
        this.onUse = onUse;
    }

    /** A binder for plans that run at once. Those that are stored must not change with the data. */
    public Binder withStatistics() {
        return new Binder(catalog, definitions, tables, new HashMap<>(), ownTables, onUse);
    }

    /** A binder like this one that reads other definitions. */
    public Binder over(Definitions others) {
        return new Binder(catalog, others, new HashMap<>(), statistics, ownTables, onUse);
    }

    /** A binder for a query that this login runs at once. A stored one has readers who may not read dlproxy's own tables. */
    public Binder withOwnTables() {
        return new Binder(catalog, definitions, tables, statistics, true, onUse);
    }

    /** One of dlproxy's own tables, if it exists and this binder is {@link #withOwnTables}. */
    public Optional<Table> ownTable(TableName name) throws SQLException {
        return ownTables ? definitions.table(name) : Optional.empty();
    }

    /** A binder that adds the name of each table that it gives to {@code used}. */
    public Binder reportingTo(Set<TableName> used) {
        return new Binder(catalog, definitions, tables, statistics, ownTables, onUse.andThen(table -> {
            used.add(table.name());
            return table;
        }));
    }

    /** A binder whose tables have only the name parts that the catalog gives them, so that the database finds the rest. */
    public Binder unqualified() {
        return new Binder(
                catalog,
                definitions,
                tables,
                statistics,
                ownTables,
                (name, table) -> onUse.apply(
                        name,
                        new Table(spelled(name, table.name()), table.columns(), table.indexes(), table.isView())));
    }

    /** The parts that a name has, spelled as those of the table that was found by it. */
    public static TableName spelled(TableName name, TableName found) {
        if (name.database() != null) {
            return found;
        }
        String schema = name.schema(); // on DuckDB, it may name a database
        return new TableName(
                null,
                schema != null && schema.equalsIgnoreCase(found.schema()) ? found.schema() : schema,
                found.name());
    }

    public Catalog catalog() {
        return catalog;
    }

    public Definitions definitions() {
        return definitions;
    }

    public Psa psa(DataObject object) throws SQLException {
        if (object.psa() == null) {
            throw object.lacks("PSA table", "psa: psa." + object.name());
        }
        Psa psa = Psa.bind(object, table(object, object.psa(), "psa"));
        if (statistics == null) {
            return psa;
        }
        Map<String, Double> rowsPerValue = statistics.get(psa.table().name());
        if (rowsPerValue == null) {
            rowsPerValue = definitions.rowsPerValue(psa.table().name());
            statistics.put(psa.table().name(), rowsPerValue);
        }
        return psa.with(rowsPerValue);
    }

    public Extract extract(DataObject object) throws SQLException {
        Table source = source(object);
        return Extract.bind(psa(object), source, List.of());
    }

    public Feed feed(DataObject object) throws SQLException {
        DataObject.Changes changes = object.changes();
        if (changes == null) {
            throw object.lacks(
                    "change feed", "changes: {table: src." + object.name() + "_changes, timestamp: changed_at}");
        }
        return Feed.bind(psa(object), changes, table(object, changes.table(), "changes"));
    }

    public Landing landing(DataObject object) throws SQLException {
        if (object.landing() == null) {
            throw object.lacks("landing table", "landing: lda." + object.name());
        }
        return Landing.bind(psa(object), table(object, object.landing(), "landing"));
    }

    public Staging staging(Entity entity) throws SQLException {
        return Staging.bind(this, entity);
    }

    /** The entity that a reference leads to. */
    public Entity target(Entity.Reference reference) {
        Section<Entity> entities = catalog.entities();
        if (!entities.has(reference.entity())) {
            throw reference
                    .place()
                    .refuse("there is no entity '" + reference.entity() + "'."
                            + Names.suggestion(reference.entity(), entities.names()));
        }
        Entity target = entities.get(reference.entity());
        if (target.key().size() != reference.columns().size()) {
            throw reference
                    .place()
                    .refuse("`columns:` must list one column for each of " + target.key() + ", in that order.");
        }
        return target;
    }

    public Tree tree(DataObject object) throws SQLException {
        return Tree.bind(this, object);
    }

    /** The object's warehouse tables, at least one. */
    public List<WarehouseTable> warehouse(DataObject object) throws SQLException {
        if (object.warehouse().isEmpty()) {
            throw object.lacks("warehouse table", "warehouse: {table: ods." + object.name() + "}");
        }
        List<WarehouseTable> bound = new ArrayList<>();
        for (DataObject.Warehouse declared : object.warehouse()) {
            bound.add(WarehouseTable.bind(
                    this, object, key(object), declared, table(object, declared.table(), "warehouse")));
        }
        return bound;
    }

    /** The object's full extract, which must be on this server. */
    public Table source(DataObject object) throws SQLException {
        Source source = object.source();
        if (source == null) {
            throw object.lacks("full extract", "source: src." + object.name());
        }
        if (source instanceof Source.Remote remote) {
            throw object.refuse("its source is on another server ('" + remote.connection()
                    + "'), which serves only MARK_DELETED, ARCHIVE_DELETED and a bare SELECT * FROM DELETED_KEYS."
                    + " For this, copy the extract to this server and name the copy in `source:`.");
        }
        return table(object, source.table(), "source").where(source.where());
    }

    /** The key's columns in the object's source. */
    public static List<Column> sourceKey(DataObject object, List<String> key, Table source) {
        return key.stream()
                .map(name -> source.column(object.columns().getOrDefault(name, name), "columns", object::refuse))
                .toList();
    }

    private List<String> key(DataObject object) throws SQLException {
        if (!object.key().isEmpty()) {
            return object.key();
        }
        if (object.psa() == null) {
            return defaultKey(
                    object,
                    object.source() instanceof Source.Local ? source(object).primaryKey() : List.of());
        }
        return psa(object).key().stream().map(Column::name).toList();
    }

    /** The key of an object that states none and has no PSA: its source's primary key, under the object's names. */
    public static List<String> defaultKey(DataObject object, List<Column> primaryKey) {
        if (primaryKey.isEmpty()) {
            throw object.lacks("key", "key: [id]");
        }
        return primaryKey.stream()
                .map(column -> object.storedName(column.name()).orElse(column.name()))
                .toList();
    }

    private Table table(DataObject object, TableName name, String setting) throws SQLException {
        return table(object::refuse, name, setting);
    }

    /** The table that the catalog's {@code setting} names, or a refusal made by {@code refuse}. */
    public Table table(Function<String, DlproxyException> refuse, TableName name, String setting) throws SQLException {
        Table table = tables.get(name);
        if (table == null) {
            table = definitions
                    .table(name)
                    .orElseThrow(() -> refuse.apply("there is no table or view " + name
                            + " that this login can see. Create it, grant access to it, or correct `" + setting
                            + ":`."));
            tables.put(name, table);
        }
        return onUse.apply(name, table);
    }
}
