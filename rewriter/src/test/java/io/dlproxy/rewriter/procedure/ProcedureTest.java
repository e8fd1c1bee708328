package io.dlproxy.rewriter.procedure;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.yaml.CatalogFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcedureTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            psa: p                                                 | []         | []
            source: s                                              | []         | []
            source: s, psa: p                                      | [LOAD]     | [LOAD, UNDO_LOAD, ERASE]
            changes: {table: c, timestamp: t}, psa: p              | [LOAD]     | [LOAD, UNDO_LOAD, ERASE]
            source: s, landing: l, psa: p                          | [LOAD]     | [LOAD, LOAD_LANDING, LOAD_PSA, UNDO_LOAD, ERASE]
            landing: l, psa: p                                     | [LOAD]     | [LOAD, LOAD_PSA, UNDO_LOAD, ERASE]
            source: {connection: c, table: s}, psa: p              | []         | []
            source: {connection: c, table: s}, landing: l, psa: p  | [LOAD_PSA] | [LOAD_PSA, UNDO_LOAD, ERASE]
            source: s, warehouse: {table: w, deletedFlag: f, archive: a} | [MARK_DELETED, ARCHIVE_DELETED] | [MARK_DELETED, ARCHIVE_DELETED, ERASE]
            source: {connection: c, table: s}, warehouse: {table: w, deletedFlag: f, archive: a} | [MARK_DELETED, ARCHIVE_DELETED] | [ERASE]
            """)
    void anObjectsEntryDecidesWhatIsRunAndExported(
            String entry, String routine, String exportable, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("catalog.yaml"), "objects: {o: {" + entry + "}}");
        DataObject object = CatalogFile.read(file.toString()).objects().get("o");
        assertThat(Procedure.routineFor(object)).hasToString(routine);
        assertThat(Procedure.exportableFor(object)).hasToString(exportable);
    }

    @Test
    void eachIsRegisteredUnderItsOwnName() {
        assertThat(Procedure.values())
                .allSatisfy(
                        procedure -> assertThat(procedure.signature().name()).isEqualTo(procedure.name()));
    }

    @Test
    void theRegistryLoadsNoCalciteClass() throws ReflectiveOperationException {
        List<String> loaded = new ArrayList<>();
        ClassLoader fresh = new ClassLoader(ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                loaded.add(name);
                try (InputStream file =
                        ProcedureTest.class.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
                    byte[] bytes = requireNonNull(file, name).readAllBytes();
                    return defineClass(name, bytes, 0, bytes.length);
                } catch (IOException e) {
                    throw new ClassNotFoundException(name, e);
                }
            }
        };
        Class<?> registry = fresh.loadClass(Procedure.class.getName());
        for (Object procedure : registry.getEnumConstants()) {
            assertThat(registry.getMethod("signature").invoke(procedure)).isNotNull();
        }
        assertThat(loaded).contains(Normalize.class.getName()).noneMatch(name -> name.contains("calcite"));
    }
}
