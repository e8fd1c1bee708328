package io.dlproxy.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Jvm;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each shaded jar lists exactly the libraries whose classes it holds, and has a licence text for each. */
class LicencesIT {
    private static final String FOLDER = "META-INF/third-party/";
    private static final Pattern LIBRARY = Pattern.compile("(?m)^([\\w.-]+):([\\w.-]+):(\\S+)\\R +(.*)");

    static List<Path> jars() {
        return List.of(Jvm.DRIVER_JAR, Jvm.AGENT_JAR, Jvm.CLI_JAR);
    }

    @ParameterizedTest
    @MethodSource("jars")
    void theListNamesWhatIsBundled(Path jar) throws IOException {
        Set<String> bundled = classes(jar);
        Set<String> unlisted = new TreeSet<>(bundled);
        unlisted.removeIf(name -> name.startsWith("io/dlproxy/"));
        assertThat(unlisted).isNotEmpty();
        for (MatchResult library : libraries(jar)) {
            Set<String> own = classes(inLocalRepository(library.group(1), library.group(2), library.group(3)));
            assertThat(own.isEmpty() || own.stream().anyMatch(bundled::contains))
                    .as("%s is bundled", library.group(2))
                    .isTrue();
            unlisted.removeAll(own);
        }
        assertThat(unlisted).as("classes of no listed library").isEmpty();
    }

    @ParameterizedTest
    @MethodSource("jars")
    void eachLibraryHasItsLicenceText(Path jar) throws IOException {
        List<String> entries = entries(jar);
        assertThat(entries).contains(FOLDER + "Apache-2.0.txt", FOLDER + "calcite-core/NOTICE");
        List<String> folders = entries.stream()
                .filter(name -> name.matches(FOLDER + "[^/]+/LICENSE.*"))
                .map(name -> name.split("/", -1)[2])
                .toList();
        assertThat(libraries(jar))
                .filteredOn(library -> !library.group(4).contains("Apache"))
                .extracting(library -> library.group(2))
                .isNotEmpty()
                .allMatch(
                        artifact -> folders.stream().anyMatch(artifact::startsWith),
                        "has a text under src/third-party");
    }

    private static List<MatchResult> libraries(Path jar) throws IOException {
        try (JarFile file = new JarFile(jar.toFile())) {
            byte[] list =
                    file.getInputStream(file.getEntry(FOLDER + "LIBRARIES.txt")).readAllBytes();
            return LIBRARY.matcher(new String(list, StandardCharsets.UTF_8))
                    .results()
                    .toList();
        }
    }

    private static Path inLocalRepository(String group, String artifact, String version) {
        return Path.of(
                System.getProperty("localRepository"),
                group.replace('.', '/'),
                artifact,
                version,
                artifact + "-" + version + ".jar");
    }

    /** By the names that they had before relocation. */
    private static Set<String> classes(Path jar) throws IOException {
        return entries(jar).stream()
                .filter(name -> name.endsWith(".class"))
                .map(name -> name.replaceFirst("io/dlproxy/(agent/)?shaded/", ""))
                .collect(Collectors.toSet());
    }

    private static List<String> entries(Path jar) throws IOException {
        try (JarFile file = new JarFile(jar.toFile())) {
            return file.stream().map(JarEntry::getName).toList();
        }
    }
}
