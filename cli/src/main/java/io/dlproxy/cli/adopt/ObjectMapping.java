package io.dlproxy.cli.adopt;

import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.TableName;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One mapping of a Data Solution Automation file, in the words of either generation. */
record ObjectMapping(Json root, Json mapping) {
    private static final Map<Role, String> CONVENTIONS = Map.of(
            Role.INSCRIPTION_TIMESTAMP, "loadDateTimeAttribute",
            Role.INSCRIPTION_RECORD_ID, "sourceRowIdAttribute",
            Role.SOURCE_TIMESTAMP, "eventDateTimeAttribute",
            Role.CHANGE_DATA_INDICATOR, "changeDataCaptureAttribute",
            Role.AUDIT_TRAIL_ID, "etlProcessAttribute",
            Role.CHECKSUM, "recordChecksumAttribute");

    boolean isFirstGeneration() {
        return root.get("metadataConfiguration").isPresent()
                || mapping.get("mappingName", "businessKeys").isPresent();
    }

    boolean isEnabled() {
        return !mapping.get("enabled").is("false");
    }

    Json target() {
        return mapping.get("targetDataObject");
    }

    List<Json> sources() {
        return mapping.get("sourceDataObjects", "sourceDataObject").items();
    }

    Layer layer() {
        return layer(target(), mapping);
    }

    String filter() {
        return mapping.get("filterCriterion").text().strip().replaceFirst("(?i)^WHERE\\b\\s*", "");
    }

    Map<Role, String> technical() {
        Map<Role, String> names = new EnumMap<>(Role.class);
        CONVENTIONS.forEach((role, key) -> names.put(role, convention(key).orElse(role.name())));
        return names;
    }

    Optional<String> convention(String key) {
        return Optional.of(root.get("conventions", "metadataConfiguration")
                        .get(key)
                        .text())
                .filter(name -> !name.isEmpty());
    }

    /** The items that each of the target's columns is made of. */
    Map<String, List<Json>> items() {
        return items(mapping);
    }

    static Map<String, List<Json>> items(Json owner) {
        Map<String, List<Json>> items = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        owner.get("dataItemMappings")
                .items()
                .forEach(item -> items.put(
                        item.get("targetDataItem").name(),
                        item.get("sourceDataItems", "sourceDataItem").items()));
        return items;
    }

    /** The key in the target's names: as the mapping or its target defines it, or else the primary key. */
    List<String> key() {
        return Stream.of(mapping, target())
                .flatMap(owner -> owner.get("businessKeyDefinitions", "businessKeys").items().stream())
                .map(key -> key
                        .get("businessKeyComponentMappings", "businessKeyComponentMapping", "businessKeyComponents")
                        .items()
                        .stream()
                        .map(part -> part.get("targetDataItem", "dataItem").name())
                        .distinct()
                        .toList())
                .filter(key -> !key.isEmpty())
                .findFirst()
                .orElseGet(() -> target().get("dataItems").items().stream()
                        .filter(item -> item.get("isPrimaryKey").is("true"))
                        .map(Json::name)
                        .toList());
    }

    /** The PSA that a mapping into a landing table names beside it. */
    Optional<Json> relatedPsa() {
        return mapping.get("relatedDataObjects").items().stream()
                .filter(related -> layer(related) == Layer.PSA)
                .findFirst();
    }

    /** By the classifications of the data object and of its mapping, or without any by its name. */
    static Layer layer(Json... objectFirst) {
        List<String> classes = Stream.of(objectFirst)
                .flatMap(owner ->
                        owner
                                .get("classifications", "dataObjectClassifications", "mappingClassifications")
                                .items()
                                .stream())
                .map(item -> Vocabulary.bare(item.get("classification").text()))
                .toList();
        if (classes.isEmpty()) {
            return Layer.of(table(objectFirst[0])).layer();
        }
        return classes.contains("persistentstagingarea") || classes.contains("psa")
                ? Layer.PSA
                : classes.contains("stagingarea") || classes.contains("landingarea") ? Layer.LANDING : Layer.UNKNOWN;
    }

    static TableName table(Json object) {
        return new TableName(
                extension(object, "datastore", "database"), extension(object, "location", "schema"), object.name());
    }

    private static @Nullable String extension(Json object, String key, String oldKey) {
        return Stream.of(object, object.get("dataConnection", "dataObjectConnection"))
                .flatMap(owner -> owner.get("extensions").items().stream())
                .filter(extension ->
                        extension.get("key").is(key) || extension.get("key").is(oldKey))
                .map(extension -> extension.get("value").text())
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse(null);
    }

    static List<String> columns(Json object) {
        return object.get("dataItems").items().stream().map(Json::name).toList();
    }

    /** Whether a data object or item is SQL text, and no table or column. */
    static boolean isQuery(Json source) {
        return source.get("queryCode", "dataQueryCode").isPresent();
    }

    @Override
    public String toString() {
        return "The mapping into " + target().name() + " (" + root.file().getFileName() + ")";
    }
}
