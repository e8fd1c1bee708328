package io.dlproxy.catalog.yaml;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.Conventions;
import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.TableName;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogFileTest {
    private static final String SAMPLE = """
            version: 1
            conventions: {checksum: HASH, clock: local}
            objects:
              größe:
                key: [no, 007]
                psa: "[150_Staging].psa.[a.b]]c]"
                checksum: OWN
            """;

    private static Catalog parse(String yaml) {
        return CatalogFile.parse("c.yaml", yaml.getBytes(UTF_8));
    }

    @Test
    void valuesStayAsTypedAndObjectsOverrideConventions() {
        DataObject object = parse(SAMPLE).objects().get("GRÖßE");
        assertThat(object.key()).containsExactly("no", "007");
        assertThat(object.psa()).isEqualTo(new TableName("150_Staging", "psa", "a.b]c"));
        assertThat(object.conventions().column(Role.CHECKSUM)).isEqualTo("OWN");
        assertThat(object.conventions().clock()).isEqualTo(Conventions.Clock.LOCAL);
    }

    @Test
    void aFileAsWindowsSavesItReadsTheSame() {
        DataObject clean = parse(SAMPLE).objects().get("größe");
        String windows = "\uFEFF"
                + SAMPLE.replace("\n", "\r\n").replace("psa: ", "PSA: ").replace("local", "Local");
        assertThat(parse(windows).objects().get("größe")).isEqualTo(clean);
        assertThat(CatalogFile.parse("c.yaml", windows.getBytes(UTF_16LE))
                        .objects()
                        .get("größe"))
                .isEqualTo(clean);
        assertThatThrownBy(() -> CatalogFile.parse("c.yaml", SAMPLE.getBytes(StandardCharsets.ISO_8859_1)))
                .hasMessageContaining("Save it as UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~~                                               | c.yaml: the catalog is empty
            version: 2                                       | c.yaml:1: 'version' must be 1
            objekts: {}                                      | c.yaml:1: unknown key 'objekts' under 'the catalog'. Did you mean 'objects'?
            objects: [a]                                     | 'objects' must be a mapping
            objects:\\n\\ta: {}                              | c.yaml:2: this is not valid YAML
            objects:\\n a:\\n  psa: [x]                      | c.yaml:3: 'psa' must be a single value
            objects:\\n a: {psa: a.b.c.d}                    | up to three parts
            objects:\\n a: {key: [k, K]}                     | lists 'K' twice
            objects:\\n a: {}\\n A: {}                       | c.yaml:3: 'A' already stands at line 2
            objects:\\n a: {psa: x, psa: y}                  | 'psa' already stands at line 2
            objects:\\n a: {changes: {table: t}}             | 'changes' needs a `timestamp:`
            objects:\\n a: {checksumRecipe: vwd}             | must be one of exact, vdw. Did you mean 'vdw'?
            objects:\\n a: {indicators: {delete: c}}         | must differ
            objects:\\n a: {clock: CET}                      | 'clock' must be utc, local, or a time zone
            objects:\\n a: {clock: '+01:00'}                 | 'clock' must be utc, local, or a time zone
            objects:\\n a: {maxDeleteShare: 50}              | a number from 0 to 1
            objects:\\n a: {source: s, changes: {table: t}}  | both `source:` and `changes:`
            """)
    void aMistakeIsNamedWithItsPlace(String yaml, String message) {
        assertThatThrownBy(() -> parse(yaml.translateEscapes()).objects().get("a"))
                .isInstanceOf(DlproxyException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({"UTC, utc", "europe/amsterdam, Europe/Amsterdam", "W. Europe Standard Time, W. Europe Standard Time"})
    void aClockMayNameItsZone(String typed, String zone) {
        DataObject object =
                parse("objects: {a: {clock: " + typed + "}}").objects().get("a");
        assertThat(object.conventions().clock().zone()).isEqualTo(zone);
    }

    @Test
    void aSyntaxErrorNeverQuotesItsLine() {
        assertThatThrownBy(() -> parse("a: {password: hunter2, [}"))
                .hasMessageContaining("not valid YAML")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> parse("password: *hunter2"))
                .hasMessageContaining("not valid YAML")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> parse("connections: {c: {url: u, password: a,hunter2}}")
                        .connections()
                        .get("c"))
                .hasMessageContaining("quotes")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aMissingFileIsNamed(@TempDir Path folder) {
        assertThatThrownBy(() -> CatalogFile.read(folder.resolve("none.yaml").toString()))
                .hasMessageContainingAll("none.yaml", "no such catalog file");
    }
}
