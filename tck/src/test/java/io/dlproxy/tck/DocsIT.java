package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Manual.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.Section;
import io.dlproxy.catalog.yaml.CatalogFile;
import io.dlproxy.runtime.connect.ConnectionSpec;
import io.dlproxy.tck.harness.Jvm;
import io.dlproxy.tck.harness.Manual;
import io.dlproxy.tck.harness.Rows;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the examples of the README and the manual, with the demo's warehouse on DuckDB standing in for the reader's.
 * Those in docs/tools.md are for other programs, and those marked {@code tsql} need SQL Server's change data capture.
 */
class DocsIT {
    private static final String URL = "jdbc:duckdb:demo.db";

    @TempDir
    Path folder;

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(ROOT.resolve("README.md")),
                            docs.filter(page -> page.toString().endsWith(".md")).sorted())
                    .toList();
        }
    }

    private static List<String> examples(String language) throws IOException {
        List<String> examples = new ArrayList<>();
        for (Path page : pages()) {
            if (!page.endsWith("tools.md")) {
                examples.addAll(Manual.examples(page, language));
            }
        }
        assertThat(examples).as(language).isNotEmpty();
        return examples;
    }

    private String dlproxy(String... arguments) throws Exception {
        return Files.readString(Jvm.run(
                folder,
                Stream.concat(Stream.of("-jar", Jvm.CLI_JAR.toString()), Stream.of(arguments))
                        .toArray(String[]::new)));
    }

    private Connection demo() throws Exception {
        dlproxy("demo", "--url", URL, "--catalog", "demo.yaml");
        return DriverManager.getConnection(
                "jdbc:dlproxy:duckdb:" + folder.resolve("demo.db") + ";dlproxy.catalog=" + folder.resolve("demo.yaml"));
    }

    @Test
    void theCatalogsAreValid() throws IOException {
        for (String yaml : examples("yaml")) {
            String whole = yaml.startsWith("changes:") ? "objects:\n  part:\n" + yaml.indent(4) : yaml;
            Catalog catalog = CatalogFile.read(
                    Files.writeString(folder.resolve("example.yaml"), whole).toString());
            for (Section<?> section :
                    List.of(catalog.objects(), catalog.entities(), catalog.connections(), catalog.views())) {
                section.names().forEach(name -> assertThat(section.get(name)).isNotNull());
            }
        }
    }

    @Test
    void theStatementsRun() throws Exception {
        try (Connection connection = demo()) {
            for (String sql : String.join("", examples("sql")).lines().toList()) {
                assertThat(Rows.of(connection, sql, sql.contains("?") ? new Object[] {"customer"} : new Object[0]))
                        .as(sql)
                        .isNotEmpty();
            }
        }
    }

    @Test
    void theCommandsRunAndPrintWhatIsShown() throws Exception {
        String tour = dlproxy("demo", "--url", URL, "--catalog", "demo.yaml");
        for (String line : String.join("", examples("sh"))
                .lines()
                .filter(line -> line.startsWith("./dlproxy "))
                .toList()) {
            assertThat(dlproxy(words(line))).as(line).isNotBlank();
        }
        for (String shown : examples("console")) {
            String first = shown.lines().findFirst().orElseThrow();
            assertThat(first.startsWith("$ ") ? first + "\n" + dlproxy(words(first.substring(2))) : tour)
                    .containsIgnoringWhitespaces(shown.split("\\R", 2)[0], shown.split("\\R", 2)[1]);
        }
    }

    private static String[] words(String command) {
        String typed = command.replaceFirst("\\s+#.*", "").replace("$URL", URL);
        return Pattern.compile("\"[^\"]*\"|\\S+")
                .matcher(typed)
                .results()
                .skip(1)
                .map(MatchResult::group)
                .map(word -> word.replace("\"", ""))
                .toArray(String[]::new);
    }

    @Test
    void theUrlsAreOurs() throws Exception {
        assertThat(String.join("", examples("")).lines().filter(line -> line.startsWith("jdbc:")))
                .isNotEmpty()
                .allSatisfy(url -> assertThat(ConnectionSpec.of(url, null).catalog())
                        .hasValueSatisfying(path -> assertThat(path).endsWith("dlproxy.yaml")));
    }

    @Test
    void theJavaCompilesAgainstTheJar() throws IOException {
        for (String code : examples("java")) {
            Path file = Files.writeString(
                    folder.resolve("Example.java"),
                    code.replaceFirst(
                                    "(?m)^(?!import )",
                                    "class Example { void run(javax.sql.DataSource existingDataSource) throws Exception {\n")
                            + "}}");
            assertThat(ToolProvider.getSystemJavaCompiler()
                            .run(null, null, null, "-proc:none", "-cp", Jvm.DRIVER_JAR.toString(), file.toString()))
                    .as(code)
                    .isZero();
        }
    }

    @Test
    void everyLinkLeadsSomewhere() throws IOException {
        for (Path page : pages()) {
            for (MatchResult link : Pattern.compile("]\\((?!http)([^)#]*)(?:#([^)]*))?\\)")
                    .matcher(Files.readString(page))
                    .results()
                    .toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertThat(target).as("%s in %s", link.group(), page).exists();
                if (link.group(2) != null) {
                    assertThat(Files.readString(target)
                                    .toLowerCase(Locale.ROOT)
                                    .replaceAll("[',]", "")
                                    .replace(' ', '-'))
                            .as("%s in %s", link.group(), page)
                            .contains("#-" + link.group(2) + "\n");
                }
            }
        }
    }
}
