package io.dlproxy.catalog.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.DlproxyException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The schema for editors says what the parser does. */
class CatalogSchemaTest {
    private static Schema schema;

    @BeforeAll
    static void readSchema() throws IOException {
        schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(Files.readString(Path.of("../docs/catalog.schema.json")), InputFormat.JSON);
    }

    private static void parse(String yaml) {
        Catalog catalog = CatalogFile.parse("test.yaml", yaml.getBytes(StandardCharsets.UTF_8));
        Stream.of(catalog.objects(), catalog.entities(), catalog.connections())
                .forEach(section -> section.names().forEach(section::get));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{version: 1, objects: null}",
                "objects: {a: null, b: {key: id, psa: p, warehouse: w, maxDeleteShare: 1}}",
                "conventions: {inscriptionTimestamp: a, inscriptionRecordId: b, sourceTimestamp: c, changeIndicator: d, auditTrailId: e}",
                "conventions: {checksum: a, timelineFrom: b, timelineTo: c, indicators: {insert: 1, update: 2, delete: 3}, checksumRecipe: vdw, clock: local}",
                "objects: {a: {source: {connection: c, table: t}, landing: l, timeline: t, ignore: [x], compare: checksum}}",
                "objects: {a: {source: s, columns: {x: y}, constants: {z: 1}, checksumRecipe: {sql: x}, conventions: {clock: utc}}}",
                "objects: {a: {changes: {table: t, timestamp: at, sequence: [s], indicator: op, upsert: [2, 4], delete: 1, skip: [], interval: day}}}",
                "{conventions: {evolve: true}, objects: {a: {source: {table: t, where: x > 1}, untracked: [y], evolve: false}}}",
                "objects: {a: {changes: {table: t, sequence: v, deleteIf: gone}}}",
                "objects: {a: {references: {r: {object: b, columns: [x], select: [y]}}}}",
                "objects: {a: {warehouse: [w, {table: t, key: [k, l], deletedFlag: f, archive: a, keep: [[1, a]]}]}}",
                "entities: {e: {table: t, staging: s, id: i, key: [k], unknown: [-1], references: {r: {entity: e, columns: [c]}}}}",
                "connections: {c: {url: u, user: me, password: '${env:P}'}}"
            })
    void bothAccept(String yaml) {
        parse(yaml);
        assertThat(schema.validate(yaml, InputFormat.YAML)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "version: 2",
                "object: {}",
                "objects: [a]",
                "objects: {a: b}",
                "objects: {a: {keys: [id]}}",
                "objects: {a: {key: [id, id]}}",
                "objects: {a: {psa: [p]}}",
                "objects: {a: {psa: ''}}",
                "objects: {a: {source: s, changes: {table: t, timestamp: at}}}",
                "objects: {a: {source: {connection: c}}}",
                "objects: {a: {changes: {table: t}}}",
                "objects: {a: {changes: {table: t, sequence: v, interval: day}}}",
                "objects: {a: {changes: {table: t, timestamp: at, interval: year}}}",
                "objects: {a: {constants: [x]}}",
                "objects: {a: {constants: {x: null}}}",
                "objects: {a: {maxDeleteShare: 2}}",
                "objects: {a: {compare: hash}}",
                "objects: {a: {references: {r: {object: b}}}}",
                "objects: {a: {warehouse: [{archive: a}]}}",
                "objects: {a: {clock: cet}}",
                "objects: {a: {evolve: always}}",
                "conventions: {checksumRecipe: md5}",
                "conventions: {indicators: {remove: R}}",
                "entities: {e: {table: t, key: [k]}}",
                "entities: {e: {table: t, id: i, key: []}}",
                "connections: {c: {user: me}}",
                "connections: {c: {url: u, port: 1}}"
            })
    void bothRefuse(String yaml) {
        assertThatThrownBy(() -> parse(yaml)).isInstanceOf(DlproxyException.class);
        assertThat(schema.validate(yaml, InputFormat.YAML)).isNotEmpty();
    }

    /** The readers name their keys where they use them, so those are taken from their source text. */
    @Test
    void theSchemaHasEveryKeyOfTheParser() throws IOException {
        List<List<String>> mappings = new ArrayList<>(List.of(ObjectReader.KEYS, ConventionsReader.KEYS));
        try (Stream<Path> files = Files.list(Path.of("src/main/java/io/dlproxy/catalog/yaml"))) {
            for (Path file : files.toList()) {
                Pattern.compile("\\.mapping\\(\\s*\"([^)]*)\"\\)")
                        .matcher(Files.readString(file))
                        .results()
                        .forEach(call -> mappings.add(List.of(call.group(1).split("\",\\s*\""))));
            }
        }
        List<Collection<String>> described = described(schema.getSchemaNode());
        assertThat(mappings)
                .hasSizeGreaterThan(10)
                .allSatisfy(keys -> assertThat(described).as("%s", keys).anyMatch(known -> known.containsAll(keys)));
    }

    private static List<Collection<String>> described(JsonNode node) {
        List<Collection<String>> all =
                new ArrayList<>(List.of(node.path("properties").propertyNames()));
        node.forEach(child -> all.addAll(described(child)));
        return all;
    }
}
