package io.dlproxy.catalog.bound;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Entity;
import io.dlproxy.catalog.Section;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * An entity that others refer to, so that {@code NORMALIZE} gives it an UNKNOWN row and placeholders.
 *
 * @param targets the entity that each of its own references leads to
 * @param referrers the columns that hold its ids
 */
public record ReferencedEntity(EntityTable bound, List<EntityTable> targets, List<Referrer> referrers) {
    public record Referrer(Table table, Column column) {}

    /** The entity whose table this is, if any refers to it. */
    static Optional<ReferencedEntity> storedIn(Binder binder, Table table) throws SQLException {
        for (Entity entity : entities(binder)) {
            if (entity.table().name().equalsIgnoreCase(table.name().name())
                    && existingTable(binder, entity)
                            .filter(found -> isSame(found, table))
                            .isPresent()) {
                List<Referrer> referrers = referrers(binder, entity);
                if (!referrers.isEmpty()) {
                    return Optional.of(
                            new ReferencedEntity(EntityTable.bind(entity, table), targets(binder, entity), referrers));
                }
            }
        }
        return Optional.empty();
    }

    /** On SQL Server, one of two names for a table may leave out the current database. */
    private static boolean isSame(Table one, Table other) {
        String database = one.name().database();
        return Objects.equals(one.name().schema(), other.name().schema())
                && one.name().name().equals(other.name().name())
                && (database == null
                        || other.name().database() == null
                        || database.equalsIgnoreCase(other.name().database()));
    }

    private static List<EntityTable> targets(Binder binder, Entity entity) throws SQLException {
        List<EntityTable> targets = new ArrayList<>();
        for (Entity.Reference reference : entity.references()) {
            Entity target = binder.target(reference);
            targets.add(EntityTable.bind(target, binder.table(target::refuse, target.table(), "table")));
        }
        return targets;
    }

    private static List<Referrer> referrers(Binder binder, Entity entity) throws SQLException {
        List<Referrer> referrers = new ArrayList<>();
        for (Entity other : entities(binder)) {
            for (Entity.Reference reference : other.references()) {
                if (reference.entity().equalsIgnoreCase(entity.name())) {
                    Table table = binder.table(other::refuse, other.table(), "table");
                    referrers.add(new Referrer(table, table.column(reference.column(), "references", other::refuse)));
                }
            }
        }
        return referrers;
    }

    private static Optional<Table> existingTable(Binder binder, Entity entity) throws SQLException {
        try {
            return Optional.of(binder.table(entity::refuse, entity.table(), "table"));
        } catch (DlproxyException absent) {
            return Optional.empty();
        }
    }

    /** A faulty entry fails only the statements that name it, and no load has filled its table. */
    private static List<Entity> entities(Binder binder) {
        Section<Entity> section = binder.catalog().entities();
        List<Entity> entities = new ArrayList<>();
        for (String name : section.names()) {
            try {
                entities.add(section.get(name));
            } catch (DlproxyException faulty) {
                // Left out.
            }
        }
        return entities;
    }
}
