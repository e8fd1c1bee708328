package io.dlproxy.catalog.bound;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DataObject.Reference;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.Place;
import io.dlproxy.catalog.Section;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A PSA with all that it references.
 *
 * @param taken the business columns that count: the reference's {@code select:}, or else all
 * @param selective whether a {@code select:} left some out
 */
public record Tree(Psa psa, List<Column> taken, boolean selective, List<Branch> branches) {
    /** How many tables one join may read. */
    private static final int MAX_TABLES = 64;

    /** A reference, with the referring PSA's columns that hold the key of {@code target}. */
    public record Branch(Reference reference, List<Column> columns, Tree target) {}

    static Tree bind(Binder binder, DataObject root) throws SQLException {
        return new Walk(binder).tree(root, null);
    }

    /** The columns that this PSA adds to a join as a referenced object. */
    public List<Column> added() {
        return taken.stream()
                .filter(column -> !psa.key().contains(column) && (selective || !column.equals(psa.timeline())))
                .toList();
    }

    private static final class Walk {
        private final Binder binder;
        private final List<String> path = new ArrayList<>();
        private int tables;

        Walk(Binder binder) {
            this.binder = binder;
        }

        Tree tree(DataObject object, @Nullable Reference via) throws SQLException {
            if (++tables > MAX_TABLES) {
                throw object.refuse("a join may read " + MAX_TABLES + " tables at most. Declare fewer `references:`.");
            }
            Psa psa = binder.psa(object);
            List<Column> selected = via == null ? null : selected(psa, via);
            List<Column> taken = selected == null ? psa.business() : selected;
            List<Branch> branches = new ArrayList<>();
            path.add(object.name());
            for (Reference reference : object.references()) {
                List<Column> columns = business(psa, reference, reference.columns(), "columns");
                if (taken.containsAll(columns)) {
                    branches.add(branch(reference, columns));
                }
            }
            path.remove(path.size() - 1);
            return new Tree(psa, taken, selected != null, List.copyOf(branches));
        }

        private Branch branch(Reference reference, List<Column> columns) throws SQLException {
            Section<DataObject> objects = binder.catalog().objects();
            Place place = reference.place();
            if (!objects.has(reference.object())) {
                throw place.refuse("the reference '" + reference.name() + "' names an unknown object '"
                        + reference.object() + "'." + Names.suggestion(reference.object(), objects.names()));
            }
            if (Names.contains(path, reference.object()) && follows(objects.get(reference.object()), reference)) {
                throw place.refuse(
                        "the references form a cycle: " + String.join(" -> ", path) + " -> " + reference.object()
                                + ". Remove one, or give it a `select:` without the columns that lead on.");
            }
            Tree target = tree(objects.get(reference.object()), reference);
            if (target.psa.key().size() != columns.size()) {
                throw place.refuse("the reference '" + reference.name() + "' must list one column for each of "
                        + target.psa.key().stream().map(Column::name).toList() + ", in that order.");
            }
            return new Branch(reference, columns, target);
        }

        /** Whether a join that reaches {@code object} through {@code via} goes on to any of its references. */
        private static boolean follows(DataObject object, Reference via) {
            List<String> select = via.select();
            return select == null
                    || object.references().stream()
                            .anyMatch(next -> next.columns().stream().allMatch(name -> Names.contains(select, name)));
        }

        private static @Nullable List<Column> selected(Psa psa, Reference via) {
            return via.select() == null ? null : business(psa, via, via.select(), "select");
        }

        private static List<Column> business(Psa psa, Reference reference, List<String> names, String setting) {
            Table business = new Table(psa.table().name(), psa.business(), List.of());
            return names.stream()
                    .map(name -> business.column(name, setting, reference.place()::refuse))
                    .toList();
        }
    }
}
