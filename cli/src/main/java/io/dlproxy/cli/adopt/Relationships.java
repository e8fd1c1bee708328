package io.dlproxy.cli.adopt;

import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.TableName;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Gives an object the references that the metadata's {@code relationships} stand for. */
record Relationships(Draft draft, DraftObject object) {
    /** Those of a mapping count as its target's. */
    void add(ObjectMapping mapping) {
        TableName target = ObjectMapping.table(mapping.target());
        Stream.of(mapping.mapping(), mapping.target()).forEach(owner -> add(owner, target));
        mapping.sources().stream()
                .filter(source -> !ObjectMapping.isQuery(source))
                .forEach(source -> add(source, ObjectMapping.table(source)));
    }

    private void add(Json owner, TableName table) {
        for (Json relationship : owner.get("relationships").items()) {
            Json related = relationship.get("relatedDataObject");
            if (related.isPresent()) {
                add(relationship, table, ObjectMapping.table(related));
            }
        }
    }

    private void add(Json relationship, TableName table, TableName related) {
        Map<DraftObject, TableName> targets = find(related, TableName::toString);
        if (targets.isEmpty()) {
            targets = find(related, TableName::name);
        }
        boolean lineage = targets.containsKey(object) && !table.name().equalsIgnoreCase(related.name());
        Map<String, List<Json>> items = ObjectMapping.items(relationship);
        Json most = relationship.get("cardinality").get("toRange").get("max");
        String leftOut = "The relationship to " + related.name() + " is left out: ";
        if (lineage) {
            return;
        }
        if (targets.size() != 1) {
            object.notes.add(leftOut + "no single object here has that table.");
        } else if (most.isPresent() && !most.is("1")) {
            object.notes.add(leftOut + "it leads to many rows.");
        } else if (items.isEmpty()
                || items.values().stream().anyMatch(own -> own.size() != 1 || ObjectMapping.isQuery(own.get(0)))) {
            object.notes.add(leftOut + "it does not map column to column.");
        } else {
            targets.forEach((target, its) -> {
                Map<String, String> columns = new LinkedHashMap<>();
                items.forEach((theirs, own) -> columns.put(
                        target.stored(its, theirs),
                        object.stored(table, own.get(0).name())));
                String name = relationship.get("name").text().replaceAll("[^\\p{L}\\d]+", "_");
                new Links(draft).<RuntimeException>add(object, target, columns, name, root -> Optional.empty());
            });
        }
    }

    /** The objects that have a table which is spelled so, each with that table. */
    private Map<DraftObject, TableName> find(TableName related, Function<TableName, String> spelling) {
        Map<DraftObject, TableName> found = new HashMap<>();
        draft.objects.forEach(candidate -> Names.find(candidate.tables(), spelling, spelling.apply(related))
                .ifPresent(table -> found.put(candidate, table)));
        return found;
    }
}
