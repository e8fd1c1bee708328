package io.dlproxy.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry under {@code entities:}: a normalized table, and the staging table that it is loaded from.
 *
 * @param unknown the key of the row that stands for a missing reference; empty for the default
 */
public record Entity(
        String name,
        Place place,
        TableName table,
        @Nullable TableName staging,
        String id,
        List<String> key,
        List<String> unknown,
        List<Reference> references) {

    /** A column that holds another entity's id, and the staging columns that hold that entity's key. */
    public record Reference(String column, Place place, String entity, List<String> columns) {}

    public DlproxyException refuse(String message) {
        return place.refuse("entity '" + name + "': " + message);
    }
}
