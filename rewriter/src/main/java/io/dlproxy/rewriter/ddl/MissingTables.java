package io.dlproxy.rewriter.ddl;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.Conventions;
import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Entity;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.dialect.Dialect;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statements that create what an object or entity lacks. Tables planned so far count as existing. */
final class MissingTables {
    private static final ColumnType BIGINT = new ColumnType(Kind.INTEGER, "bigint", "bigint", 19, 0, null);

    private final Dialect dialect;
    private final PlannedTables tables;
    private final Binder binder;
    private final List<TableName> created = new ArrayList<>();
    private final Set<String> statements = new LinkedHashSet<>();

    MissingTables(Dialect dialect, PlannedTables tables, Catalog catalog) {
        this.dialect = dialect;
        this.tables = tables;
        this.binder = new Binder(catalog, tables);
    }

    List<TableName> created() {
        return created;
    }

    List<String> statements() {
        return List.copyOf(statements);
    }

    void addStaging(DataObject object) throws SQLException {
        if (isMissing(object.psa())) {
            NewTable psa = staged(object, requireNonNull(object.psa()));
            List<String> key =
                    object.hasLocalInput() ? Delivery.of(binder, object).key() : object.key();
            if (key.isEmpty()) {
                throw object.lacks("key", "key: [id]");
            }
            Stream<Role> order = Stream.of(
                            Role.SOURCE_TIMESTAMP, Role.INSCRIPTION_TIMESTAMP, Role.INSCRIPTION_RECORD_ID)
                    .skip(object.isInSourceTime() ? 0 : 1);
            psa.primaryKey(Stream.concat(key.stream(), order.map(object.conventions()::column))
                    .toList());
            create(object.psa(), psa, object::refuse);
        }
        if (isMissing(object.landing())) {
            create(object.landing(), staged(object, requireNonNull(object.landing())), object::refuse);
        }
    }

    void addArchives(DataObject object) throws SQLException {
        for (DataObject.Warehouse warehouse : object.warehouse()) {
            if (isMissing(warehouse.archive())) {
                NewTable archive = new NewTable(dialect, requireNonNull(warehouse.archive()));
                binder.table(object::refuse, warehouse.table(), "warehouse")
                        .columns()
                        .forEach(column -> archive.add(column.name(), column.type(), true));
                create(warehouse.archive(), archive, object::refuse);
            }
        }
    }

    /** A PSA or landing table, like the other of the two if that exists, and else like the source. */
    private NewTable staged(DataObject object, TableName name) throws SQLException {
        NewTable table = new NewTable(dialect, name);
        ColumnType timestamp = dialect.scalars().types().widest(Kind.TIMESTAMP, 0);
        ColumnType sourceTimestamp = timestamp;
        Optional<Table> twin = find(name.equals(object.psa()) ? object.landing() : object.psa());
        if (twin.isPresent()) {
            twin.get().columns().stream()
                    .filter(column -> column.filling() != Column.Filling.COMPUTED)
                    .forEach(column -> table.add(
                            object.storedName(column.name()).map(dialect::fold).orElse(column.name()),
                            column.type(),
                            column.nullable()));
        } else {
            DataObject.Changes feed = object.changes();
            Delivery delivery = Delivery.of(binder, object);
            Table source = delivery.table();
            if (feed != null && feed.timestamp() != null) {
                ColumnType own = source.column(feed.timestamp(), "timestamp", object::refuse)
                        .type();
                sourceTimestamp = own.kind() == Kind.TIMESTAMP_TZ || own.scale() > timestamp.scale() ? own : timestamp;
            }
            delivery.columns().forEach(column -> table.add(delivery.storedName(dialect, column), column.type(), true));
        }
        Conventions.Indicators indicators = object.conventions().indicators();
        for (Role role : Role.values()) {
            ColumnType type = switch (role) {
                case INSCRIPTION_RECORD_ID, AUDIT_TRAIL_ID -> BIGINT;
                case CHANGE_DATA_INDICATOR ->
                    dialect.ddl()
                            .text(Stream.of(indicators.insert(), indicators.update(), indicators.delete())
                                    .mapToInt(String::length)
                                    .max()
                                    .orElseThrow());
                case CHECKSUM -> dialect.ddl().bytes(16);
                case SOURCE_TIMESTAMP -> sourceTimestamp;
                default -> timestamp;
            };
            boolean needed = twin.isEmpty() || role == Role.INSCRIPTION_RECORD_ID;
            if (role.isStored() && needed) {
                table.add(dialect.fold(object.conventions().column(role)), type, false);
            }
        }
        return table;
    }

    void add(Entity entity) throws SQLException {
        Optional<Table> staging = find(entity.staging());
        if (isMissing(entity.table())) {
            NewTable table = new NewTable(dialect, entity.table());
            table.add(new Column(dialect.fold(entity.id()), BIGINT, false, Column.Filling.IDENTITY));
            List<String> referring = entity.references().stream()
                    .flatMap(reference -> reference.columns().stream())
                    .toList();
            if (staging.isPresent()) {
                staging.get().columns().stream()
                        .filter(column -> column.filling() != Column.Filling.IDENTITY)
                        .filter(column -> !Names.contains(referring, column.name())
                                || Names.contains(entity.key(), column.name()))
                        .forEach(column -> table.add(column.name(), column.type(), true));
            } else {
                List<ColumnType> types = keyTypes(entity);
                IntStream.range(0, types.size())
                        .forEach(i -> table.add(dialect.fold(entity.key().get(i)), types.get(i), false));
            }
            entity.references().forEach(reference -> table.add(dialect.fold(reference.column()), BIGINT, true));
            table.primaryKey(List.of(entity.id()));
            table.unique(entity.key());
            create(entity.table(), table, entity::refuse);
        }
        if (isMissing(entity.staging())) {
            NewTable table = new NewTable(dialect, requireNonNull(entity.staging()));
            List<String> ids = Stream.concat(
                            Stream.of(entity.id()), entity.references().stream().map(Entity.Reference::column))
                    .toList();
            find(entity.table()).orElseThrow().columns().stream()
                    .filter(column -> column.takesValue() && !Names.contains(ids, column.name()))
                    .forEach(column -> table.add(column.name(), column.type(), true));
            for (Entity.Reference reference : entity.references()) {
                List<ColumnType> types = keyTypes(binder.target(reference));
                IntStream.range(0, types.size())
                        .forEach(i -> table.add(dialect.fold(reference.columns().get(i)), types.get(i), true));
            }
            create(entity.staging(), table, entity::refuse);
        }
    }

    /** From the entity's own tables, or else from a staging table that refers to it. */
    private List<ColumnType> keyTypes(Entity entity) throws SQLException {
        for (TableName own : Stream.of(entity.table(), entity.staging())
                .filter(Objects::nonNull)
                .toList()) {
            if (!isMissing(own)) {
                return types(entity, own, entity.key());
            }
        }
        for (String name : binder.catalog().entities().names()) {
            Entity other = binder.catalog().entities().get(name);
            for (Entity.Reference reference : other.references()) {
                if (reference.entity().equalsIgnoreCase(entity.name())
                        && find(other.staging()).isPresent()
                        && binder.target(reference).equals(entity)) {
                    return types(other, requireNonNull(other.staging()), reference.columns());
                }
            }
        }
        throw entity.refuse(
                "there is no table to derive it from. Create its table, its staging table, or a staging table that refers to it.");
    }

    private List<ColumnType> types(Entity entity, TableName name, List<String> columns) throws SQLException {
        Table table = find(name).orElseThrow();
        return columns.stream()
                .map(column -> table.column(column, "key", entity::refuse).type())
                .toList();
    }

    private void create(@Nullable TableName declared, NewTable table, Function<String, DlproxyException> refuse)
            throws SQLException {
        TableName name = dialect.ddl().qualified(tables, table.name());
        if (table.name().schema() != null) {
            // On DuckDB, the first of two parts may be a database.
            statements.add(dialect.ddl()
                    .createSchema(
                            table.name().schema().equalsIgnoreCase(name.schema())
                                    ? table.name().database()
                                    : name.database(),
                            requireNonNull(name.schema())));
        }
        statements.addAll(table.statements(refuse));
        tables.create(requireNonNull(declared), table.as(name));
        created.add(name);
    }

    private boolean isMissing(@Nullable TableName name) throws SQLException {
        return name != null && find(name).isEmpty();
    }

    private Optional<Table> find(@Nullable TableName name) throws SQLException {
        return name == null ? Optional.empty() : tables.table(name);
    }
}
