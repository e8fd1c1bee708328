package io.dlproxy.rewriter.pattern;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DataObject.Reference;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.dialect.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A virtual object's columns: the table's own, then those that we name, none of which may clash. */
final class Output {
    private final Dialect dialect;
    private final DataObject object;
    private final List<Field> fields;
    private final Map<String, String> origins = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    Output(Planner planner, DataObject object, List<Field> own) {
        this.dialect = planner.dialect;
        this.object = object;
        this.fields = new ArrayList<>(own);
        own.forEach(field -> origins.put(field.name(), "its own column " + field.name()));
    }

    List<Field> fields() {
        return fields;
    }

    void addTechnical(Psa psa, Role role, Expr value) {
        String name = dialect.fold(psa.object().conventions().column(role));
        add(name, value, "the timeline", "Give `" + role.key() + ":` another name.");
    }

    /** Adds a column that the references of {@code path} lead to, named by the last of them. */
    void addReferenced(List<Reference> path, Column column, Expr value) {
        String reference = path.get(path.size() - 1).name();
        String name = bare(column.name()).startsWith(bare(reference))
                ? column.name()
                : dialect.fold(reference) + "_" + column.name();
        add(
                name,
                value,
                path.stream().map(Reference::name).collect(joining(".", "", "." + column.name())),
                "Rename a reference, or give one a `select:` without that column or without the columns that lead to it.");
    }

    private void add(String name, Expr value, String origin, String mend) {
        String other = origins.putIfAbsent(name, origin);
        if (other != null) {
            throw object.refuse("two columns would be named " + name + ": " + other + " and " + origin + ". " + mend);
        }
        if (!dialect.syntax().fits(name)) {
            throw object.refuse("the name " + name + ", for " + origin + ", is too long for this database. " + mend);
        }
        fields.add(Field.of(name, value));
    }

    private static String bare(String name) {
        return Names.fold(name).replace("_", "");
    }
}
