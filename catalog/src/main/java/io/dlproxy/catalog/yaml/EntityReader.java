package io.dlproxy.catalog.yaml;

import io.dlproxy.catalog.Entity;
import io.dlproxy.catalog.Names;
import java.util.List;

/** Reads one entry under {@code entities:}. */
final class EntityReader {
    private EntityReader() {}

    static Entity read(Entry entry) {
        Mapping entity = entry.mapping("table", "staging", "id", "key", "unknown", "references");
        List<String> key = entity.required("key").names();
        List<String> unknown = entity.list("unknown", Entry::texts);
        if (key.isEmpty() || !(unknown.isEmpty() || unknown.size() == key.size())) {
            throw entry.place()
                    .refuse("'" + entry.key()
                            + "' needs a `key:`, and in `unknown:` one value for each of its columns.");
        }
        if (Names.contains(key, entity.required("id").text())) {
            throw entry.place()
                    .refuse("the id of '" + entry.key()
                            + "' is generated, so it cannot be part of the key. Name another column in `id:`.");
        }
        return new Entity(
                entry.key(),
                entry.place(),
                entity.required("table").table(),
                entity.orNull("staging", Entry::table),
                entity.required("id").text(),
                key,
                unknown,
                entity.list("references", Entry::distinctEntries).stream()
                        .map(EntityReader::reference)
                        .toList());
    }

    private static Entity.Reference reference(Entry entry) {
        Mapping reference = entry.mapping("entity", "columns");
        return new Entity.Reference(
                entry.key(),
                entry.place(),
                reference.required("entity").text(),
                reference.required("columns").names());
    }
}
