package io.dlproxy.cli.adopt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dlproxy.catalog.Conventions.Indicators;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.Section;
import io.dlproxy.catalog.yaml.CatalogFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MetadataImportTest {
    @TempDir
    Path folder;

    private String yaml;

    /** A mapping of version 2, whose items are given as {@code source>target}. The first is the key. */
    private static String mapping(String source, String target, String items, String more) {
        List<String> pairs = Stream.of(items.split(" "))
                .map(item -> item.split(">"))
                .map(names -> "{'sourceDataItems': [{'name': '%s'}], 'targetDataItem': {'name': '%s'}}"
                        .formatted(names[0], names[names.length - 1]))
                .toList();
        return "{'sourceDataObjects': [{'name': '%s'}], 'targetDataObject': {'name': '%s'}, 'dataItemMappings': %s, 'businessKeyDefinitions': [{'businessKeyComponentMappings': [%s]}]%s}"
                .formatted(source, target, pairs, pairs.get(0), more);
    }

    private static String relationship(String table, String column, String most) {
        return "{'relatedDataObject': {'name': '%s'}, 'cardinality': {'toRange': {'max': '%s'}}, 'dataItemMappings': [{'sourceDataItems': [{'name': '%s'}], 'targetDataItem': {'name': 'id'}}]}"
                .formatted(table, most, column);
    }

    private Path write(String file, String... mappings) throws IOException {
        return Files.writeString(
                folder.resolve(file), ("{'dataObjectMappings': " + List.of(mappings) + "}").replace('\'', '"'));
    }

    private Section<DataObject> imported() throws IOException {
        yaml = MetadataImport.of(folder).yaml();
        return CatalogFile.read(
                        Files.writeString(folder.resolve("dlproxy.yaml"), yaml).toString())
                .objects();
    }

    @Test
    void followsRenamesAndSaysWhatItLeavesOut() throws IOException {
        write(
                "a.json",
                mapping("ITEM", "STG_ITEM", "nr>id label", ", 'filterCriterion': 'nr > 0\\nAND 1 = 1'"),
                mapping("STG_ITEM", "PSA_ITEM", "id label>name extra", ""),
                mapping("PSA_ITEM", "HUB_ITEM", "id", ""),
                mapping("OLD", "PSA_OLD", "id", ", 'enabled': false"),
                mapping("PAUSED", "STG_PAUSED", "id", ", 'enabled': false"),
                mapping("STG_PAUSED", "PSA_PAUSED", "id", ""),
                mapping("EAST", "STG_BOTH", "id", ""),
                mapping("WEST", "STG_BOTH", "id", ""),
                mapping("STG_BOTH", "PSA_BOTH", "id", ""));
        Files.writeString(folder.resolve("other.json"), "[]");
        Section<DataObject> objects = imported();
        assertThat(objects.names()).containsExactly("BOTH", "ITEM", "PAUSED");
        DataObject item = objects.get("ITEM");
        assertThat(item.key()).containsExactly("id");
        assertThat(item.columns()).isEqualTo(Map.of("id", "nr", "name", "label"));
        assertThat(item.ignore()).containsExactly("extra");
        assertThat(item.conventions().indicators()).isEqualTo(new Indicators("C", "C", "D"));
        assertThat(objects.get("PAUSED").source()).isNull();
        assertThat(objects.get("BOTH").source()).isNull();
        assertThat(yaml)
                .contains(
                        "nr > 0\\nAND 1 = 1",
                        "HUB_ITEM (a.json) is left out",
                        "PSA_OLD (a.json) is left out: it is disabled",
                        "other.json is left out");
    }

    @Test
    void aRelatedPsaCountsOnlyWhereNoMappingNamesIt() throws IOException {
        String related =
                ", 'relatedDataObjects': [{'name': 'PSA_%s', 'extensions': [{'key': 'datastore', 'value': 'other'}]}]";
        write(
                "a.json",
                mapping("A", "STG_A", "id", related.formatted("A")),
                mapping("B", "STG_B", "id", related.formatted("B")),
                mapping("STG_B", "PSA_B", "id", ""),
                mapping("C1", "STG_C1", "id", related.formatted("C")),
                mapping("C2", "STG_C2", "id", related.formatted("C")));
        Section<DataObject> objects = imported();
        assertThat(objects.names()).containsExactly("A", "B");
        assertThat(objects.get("A").psa().database()).isEqualTo("other");
        assertThat(objects.get("B").psa().database()).isNull();
    }

    @Test
    void hardCodedItemsAreConstantsAndComputedOnesAreIgnored() throws IOException {
        write(
                "a.json",
                mapping("T", "PSA_T", "id EU>region x>total", "")
                        .replace("'EU'", "'EU', 'isHardCodedValue': true")
                        .replace("'x'", "'x', 'queryCode': 'a + b'"));
        DataObject object = imported().get("T");
        assertThat(object.constants()).isEqualTo(Map.of("region", "EU"));
        assertThat(object.ignore()).containsExactly("total");
    }

    @Test
    void nothingIsLoadedPastAFilter() throws IOException {
        String filter = ", 'filterCriterion': 'id > 0'";
        write(
                "a.json",
                mapping("A", "STG_A", "id", filter),
                mapping("STG_A", "PSA_A", "id", ""),
                mapping("B", "STG_B", "id", ""),
                mapping("STG_B", "PSA_B", "id", filter),
                mapping("C", "PSA_C", "id", filter),
                mapping("STG_D", "PSA_D", "id", filter),
                mapping("E", "STG_E", "id", filter + ", 'relatedDataObjects': [{'name': 'PSA_E'}]"),
                mapping("F", "PSA_F", "id", ""));
        assertThat(inputs())
                .containsExactly("A A STG_A", "B null null", "C C null", "D null null", "E E STG_E", "F F null");
        assertThat(Stream.of("A", "C", "E", "F")
                        .map(imported()::get)
                        .map(object -> object.source().where()))
                .containsExactly("id > 0", "id > 0", "id > 0", null);
        assertThat(yaml).contains("has the filter id > 0", "name a view");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'x', 'queryCode': 'a + b'", "'a'}, {'name': 'b'", "'GETDATE()', 'isHardCodedValue': true"})
    void nothingIsLoadedWithoutAComputedItem(String item) throws IOException {
        write(
                "a.json",
                mapping("A", "STG_A", "id x>total", "").replace("'x'", item),
                mapping("STG_A", "PSA_A", "id total", ""),
                mapping("B", "PSA_B", "id x>total", "").replace("'x'", item));
        assertThat(inputs()).containsExactly("A null null", "B null null");
        assertThat(yaml).contains("The metadata computes total");
    }

    @Test
    void nothingIsLoadedInPlaceOfAQuery() throws IOException {
        String query = "'Q', 'queryCode': 'SELECT 1 AS id'";
        write(
                "a.json",
                mapping("Q", "STG_A", "id", "").replace("'Q'", query),
                mapping("STG_A", "PSA_A", "id", ""),
                mapping("Q", "PSA_B", "id", "").replace("'Q'", query));
        assertThat(inputs()).containsExactly("A null STG_A", "B null null");
    }

    @Test
    void aSourcesOwnChecksumIsIgnored() throws IOException {
        write("a.json", mapping("T", "PSA_T", "id", "").replace("'T'", "'T', 'dataItems': [{'name': 'checksum'}]"));
        assertThat(imported().get("T").ignore()).containsExactly("checksum");
    }

    /** Each object's name, source and landing table. */
    private List<String> inputs() throws IOException {
        Section<DataObject> objects = imported();
        return objects.names().stream()
                .map(objects::get)
                .map(object -> object.name() + " "
                        + (object.source() == null ? null : object.source().table()) + " " + object.landing())
                .toList();
    }

    @Test
    void relationshipsToOneRowBecomeReferences() throws IOException {
        write(
                "a.json",
                mapping(
                        "SALE",
                        "PSA_SALE",
                        "id shop_id",
                        ", 'relationships': " + List.of(relationship("SHOP", "shop_id", "1"))),
                mapping(
                        "SHOP",
                        "PSA_SHOP",
                        "id best_id",
                        ", 'relationships': "
                                + List.of(relationship("SALE", "id", "N"), relationship("PSA_SALE", "best_id", "1"))));
        Section<DataObject> objects = imported();
        assertThat(objects.get("SALE").references())
                .singleElement()
                .extracting("name", "object", "columns")
                .containsExactly("shop", "SHOP", List.of("shop_id"));
        assertThat(objects.get("SHOP").references()).isEmpty();
        assertThat(yaml).contains("it leads to many rows", "it would form a cycle");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a: b # c",
                "x\"y\\z",
                "a\nobjects: {}",
                "a]b.c",
                "null",
                "007",
                "*a, &b",
                "é😀\u0085\u2028\u007f\0x"
            })
    void namesStayText(String name) throws IOException {
        String json = StringEscapeUtils.escapeJson(name);
        write("a.json", mapping("s", "PSA_@", "c>@", ", 'filterCriterion': '@'").replace("@", json));
        DataObject object = imported().get(name);
        assertThat(object.psa().name()).isEqualTo("PSA_" + name);
        assertThat(object.key()).containsExactly(name);
        assertThat(object.columns()).isEqualTo(Map.of(name, "c"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void readsFilesAsWindowsSavesThem(String charset) throws IOException {
        Path file = write("A.JSON", mapping("É", "PSA_É", "id", ""));
        Files.write(file, ("\uFEFF" + Files.readString(file).replace(", ", ",\r\n\t")).getBytes(charset));
        assertThat(imported().names()).containsExactly("É");
    }

    @Test
    void badInputIsNamed() throws IOException {
        assertThatThrownBy(() -> MetadataImport.of(folder.resolve("none"))).hasMessageContaining("Correct --from");
        assertThatThrownBy(this::imported).hasMessageContaining("no enabled mapping");
        Files.writeString(folder.resolve("a.json"), "{\n\"a\": 1\n\"b\": 2}");
        assertThatThrownBy(this::imported).hasMessageContaining("a.json:3: this is not valid JSON");
        write("a.json", "{'targetDataObject': {}}");
        assertThatThrownBy(this::imported)
                .hasMessageContaining("a.json: $.dataObjectMappings[0].targetDataObject has no name");
        write("a.json", mapping("T", "PSA_T", "id", ""));
        write("b.json", mapping("T", "PSA_T", "id", ", 'mappingName': 'old'"));
        assertThatThrownBy(this::imported).hasMessageContainingAll("both version 1 and version 2", "a.json", "b.json");
    }
}
