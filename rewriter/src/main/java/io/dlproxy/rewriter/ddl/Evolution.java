package io.dlproxy.rewriter.ddl;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.Entity;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Landing;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.TableGuard;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The statements that create a catalog's missing tables, and that alter the others to follow their sources. */
public final class Evolution {
    private final Dialect dialect;
    private final Binder original;
    private final KnownDrops knownDrops;
    private final PlannedTables tables;
    private final MissingTables missing;
    private final List<Alteration> alterations = new ArrayList<>();
    private final List<String> alters = new ArrayList<>();

    /** Tells which columns a PSA's source was already seen to lack. */
    @FunctionalInterface
    public interface KnownDrops {
        List<Column> of(Psa psa) throws SQLException;
    }

    public Evolution(Dialect dialect, Binder binder, KnownDrops knownDrops) {
        this.knownDrops = knownDrops;
        this.dialect = dialect;
        this.original = binder;
        this.tables = new PlannedTables(binder.definitions());
        this.missing = new MissingTables(dialect, tables, binder.catalog());
    }

    /** A binder that sees the tables as they will be. */
    public Binder binder() {
        return original.over(tables);
    }

    /** The statements that create tables. They come first. */
    public List<String> creates() {
        return missing.statements();
    }

    public List<String> alters() {
        return List.copyOf(alters);
    }

    public List<String> statements() {
        return Rel.concat(creates(), alters);
    }

    /** A query that gives a problem unless the tables are still as the ALTERs expect. Later, they might narrow one. */
    public Optional<String> staleness() throws SQLException {
        TableGuard guard = new TableGuard(dialect, tables, true, "this load was planned. Run it again.");
        for (Alteration alteration : alterations) {
            if (!missing.created().contains(alteration.before().name())) {
                guard.expect(alteration.before().name(), false);
            }
        }
        return guard.problem();
    }

    /** What it does to each table, in words. */
    public List<String> notes() {
        return Stream.concat(
                        missing.created().stream().map(name -> "created " + name),
                        alterations.stream().map(Alteration::describe))
                .toList();
    }

    public void add(Entity entity) throws SQLException {
        missing.add(entity);
    }

    public void add(DataObject object) throws SQLException {
        addStaging(object);
        addArchives(object);
    }

    /** The object's PSA and landing table. */
    public void addStaging(DataObject object) throws SQLException {
        missing.addStaging(object);
        if (object.psa() == null || !(object.hasLocalInput() || object.landing() != null)) {
            return;
        }
        Binder binder = binder();
        Psa psa = binder.psa(object);
        if (object.conventions().evolve()) {
            refuseChangedKey(psa);
        }
        Table landing = object.landing() == null ? null : binder.table(object::refuse, object.landing(), "landing");
        Delivery delivery = object.hasLocalInput()
                ? Delivery.of(binder, object)
                : Delivery.ofLanding(object, requireNonNull(landing));
        Alteration ofPsa = follow(psa, delivery);
        apply(ofPsa);
        if (!ofPsa.isEmpty()
                && !ofPsa.changed().isEmpty()
                && psa.column(Role.CHECKSUM).isPresent()) {
            alters.addAll(new FormerTypes(dialect, tables, psa).record(ofPsa.changed(), tables));
        }
        if (landing != null && object.hasLocalInput()) {
            apply(follow(landing, binder().psa(object), delivery));
        }
    }

    /** The object's archives, each of which follows its warehouse table. */
    public void addArchives(DataObject object) throws SQLException {
        missing.addArchives(object);
        for (DataObject.Warehouse warehouse : object.warehouse()) {
            if (warehouse.archive() != null) {
                Table source = binder().table(object::refuse, warehouse.table(), "warehouse");
                Table archive = binder().table(object::refuse, warehouse.archive(), "archive");
                Alteration alteration = new Alteration(dialect, archive);
                for (Column column : source.columns()) {
                    archive.column(column.name())
                            .ifPresentOrElse(
                                    kept -> alteration.widen(kept, column.type()),
                                    () -> alteration.add(column.name(), column.type()));
                }
                archive.columns().stream()
                        .filter(kept -> source.column(kept.name()).isEmpty() && isUnfilled(archive, kept))
                        .forEach(alteration::allowNull);
                apply(alteration);
            }
        }
    }

    private Alteration follow(Psa psa, Delivery delivery) throws SQLException {
        Alteration alteration = new Alteration(dialect, psa.table());
        List<Column> dropped = new ArrayList<>();
        for (Column stored : psa.business()) {
            if (follow(alteration, stored, psa, stored, delivery)) {
                dropped.add(stored);
            }
        }
        List<String> added = new ArrayList<>();
        for (Column column : delivery.columns()) {
            String name = delivery.storedName(dialect, column);
            if (psa.table().column(name).isEmpty()) {
                alteration.add(name, column.type());
                added.add(column.name());
            }
        }
        if (!added.isEmpty() && !dropped.isEmpty()) {
            dropped.removeAll(knownDrops.of(psa));
            if (!dropped.isEmpty()) {
                throw Extract.unplaced(psa, delivery.table(), added, dropped);
            }
        }
        return alteration;
    }

    /** A landing table has all columns that a load fills in its PSA. */
    private Alteration follow(Table landing, Psa psa, Delivery delivery) {
        Alteration alteration = new Alteration(dialect, landing);
        for (Column stored : psa.business()) {
            Optional<Column> own = Landing.columnFor(psa.object(), landing, stored);
            if (own.isPresent()) {
                follow(alteration, own.get(), psa, stored, delivery);
            } else if (Extract.isDelivered(psa.object(), stored)) {
                alteration.add(stored.name(), stored.type());
            }
        }
        return alteration;
    }

    /** Has {@code column}, which takes the values for {@code stored}, follow their source. Tells whether that is dropped. */
    private static boolean follow(Alteration alteration, Column column, Psa psa, Column stored, Delivery delivery) {
        DataObject object = psa.object();
        Optional<Column> source = delivery.sourceOf(stored);
        if (psa.key().contains(stored) || Extract.isDelivered(object, stored)) {
            if (source.isPresent()) {
                alteration.widen(column, source.get().type());
                return false;
            }
            Extract.requireDroppable(psa, delivery.table(), stored);
            alteration.allowNull(column);
            return true;
        }
        if (source.isEmpty()
                && !object.constants().containsKey(stored.name())
                && isUnfilled(alteration.before(), column)) {
            alteration.allowNull(column); // dropped, and listed under ignore
        }
        return false;
    }

    private static boolean isUnfilled(Table table, Column column) {
        return column.filling() == Column.Filling.INSERTED
                && !table.primaryKey().contains(column);
    }

    /** A PSA's history means nothing under another key than the one that it was kept by. */
    private static void refuseChangedKey(Psa psa) {
        List<Column> primaryKey = psa.table().primaryKey();
        List<Column> kept = primaryKey.stream().filter(psa.business()::contains).toList();
        if (primaryKey.contains(psa.inscribed())
                && !kept.isEmpty()
                && !Set.copyOf(kept).equals(Set.copyOf(psa.key()))) {
            throw psa.object()
                    .refuse(psa.table().name() + " keeps its history by the key "
                            + kept.stream().map(Column::name).toList()
                            + ". List that in `key:`, or if the key has changed, name a new table in `psa:`.");
        }
    }

    private void apply(Alteration alteration) throws SQLException {
        if (!alteration.isEmpty()) {
            alterations.add(alteration);
            alters.addAll(alteration.statements(tables));
            tables.alter(alteration.after());
        }
    }
}
