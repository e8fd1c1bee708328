package io.dlproxy.tck;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Golden;
import io.dlproxy.tck.harness.Jvm;
import io.dlproxy.tck.harness.Rows;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The built jars, as users get them. */
class JarsIT {
    @Test
    void theDriverJarHoldsOnlyWhatIsListedHere() throws IOException {
        try (JarFile jar = new JarFile(Jvm.DRIVER_JAR.toFile())) {
            assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(JarEntry::getName))
                    .filteredOn(
                            name -> !name.matches(
                                    "(io/dlproxy/(?!build)|com/microsoft/sqlserver/|microsoft/sql/|mssql/|META-INF/third-party/).*"))
                    .containsExactlyInAnyOrder(
                            "META-INF/MANIFEST.MF",
                            "META-INF/services/java.sql.Driver",
                            "META-INF/services/io.dlproxy.rewriter.dialect.Dialect",
                            "META-INF/services/io.dlproxy.shaded.org.slf4j.spi.SLF4JServiceProvider");
        }
    }

    /** The JVM puts the agent before the program's own class loaders, dlproxy's driver in them included. */
    @Test
    void theAgentsJarHidesNothing() throws IOException {
        try (JarFile jar = new JarFile(Jvm.AGENT_JAR.toFile())) {
            assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(JarEntry::getName))
                    .noneMatch(name -> name.contains("mssql") || name.contains("microsoft"))
                    .filteredOn(name -> !name.matches(
                            "(io/dlproxy/agent/|META-INF/third-party/|META-INF/services/io\\.dlproxy\\.agent\\.).*"))
                    .containsExactly("META-INF/MANIFEST.MF");
        }
    }

    /** A changed class would look for a login's libraries under our names for them. */
    @Test
    void microsoftsClassesAreAsMicrosoftBuiltThem() throws Exception {
        for (Path ours : List.of(Jvm.DRIVER_JAR, Jvm.CLI_JAR)) {
            try (JarFile original = new JarFile(Jvm.home(SQLServerDriver.class).toFile());
                    JarFile jar = new JarFile(ours.toFile())) {
                assertThat(original.stream().filter(entry -> entry.getName().endsWith(".class")))
                        .filteredOn(entry -> !entry.getName().equals("module-info.class"))
                        .isNotEmpty()
                        .allSatisfy(entry -> assertThat(jar.getInputStream(jar.getEntry(entry.getName())))
                                .as("%s in %s", entry, ours)
                                .hasBinaryContent(original.getInputStream(entry).readAllBytes()));
            }
        }
    }

    @Test
    void theLauncherAddsToTheClassPath(@TempDir Path folder) throws Exception {
        Path libraries = Files.createDirectories(folder.resolve("more libraries"));
        ProcessBuilder launcher = new ProcessBuilder(
                        Path.of(OS.WINDOWS.isCurrentOs() ? "../dlproxy.cmd" : "../dlproxy")
                                .toAbsolutePath()
                                .toString(),
                        "--version")
                .redirectErrorStream(true);
        launcher.environment().put("DLPROXY_CLASSPATH", libraries.toString());
        launcher.environment().put("JAVA_OPTS", "-XshowSettings:properties");
        assertThat(new String(launcher.start().getInputStream().readAllBytes(), Charset.defaultCharset()))
                .containsSubsequence("java.class.path", "dlproxy.jar", libraries.toString())
                .containsPattern("dlproxy \\d");
    }

    @EngineTest
    void theDriverWorksInAClassLoaderOfItsOwn(Db db) throws Exception {
        Shop.open(db);
        db.disconnect();
        List<URL> urls = new ArrayList<>();
        for (String entry : Jvm.classPath(db.engine).split(File.pathSeparator, -1)) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        try (URLClassLoader loader =
                new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            java.sql.Driver driver = loader.loadClass("io.dlproxy.Driver")
                    .asSubclass(java.sql.Driver.class)
                    .getConstructor()
                    .newInstance();
            try (Connection connection = driver.connect(db.url(), new Properties())) {
                assertThat(connection.getClass().getClassLoader()).isSameAs(loader);
                assertThat(Rows.of(connection, "SELECT id FROM LDA_DELTA(customer)"))
                        .containsExactlyInAnyOrder("1", "3", "4");
            }
        }
    }

    @EngineTest
    void sqlLineNeedsOnlyTheJarAndAUrlAndPlainSqlLoadsNoPlanner(Db db) throws Exception {
        Shop.open(db);
        db.disconnect();
        assertThat(sqlLine(db, "SELECT * FROM PSA_JOINED(customer)"))
                .contains("'c','2'", "'two'", "4 rows selected", "calcite.rel.RelNode");
        assertThat(sqlLine(db, "SELECT 'psa_current' AS lda_delta"))
                .contains("1 row selected")
                .doesNotContain("shaded.org.apache.calcite");
    }

    private static String sqlLine(Db db, String sql) throws Exception {
        String classPath = Jvm.classPath(
                db.engine, Path.of("target/dependency/sqlline.jar").toAbsolutePath());
        String printed = Files.readString(Jvm.run(
                db.folder,
                "-Xlog:class+load:file=classes.txt",
                "-Duser.home=.",
                "-cp",
                classPath,
                "sqlline.SqlLine",
                "-u",
                db.url(),
                "--connectInteractionMode=notAskCredentials",
                "--outputformat=csv",
                "-e",
                sql));
        return printed + Files.readString(db.folder.resolve("classes.txt"));
    }

    /** 400 MB of rows pass through a heap of 48 MB. */
    @EngineTest
    void rowsStream(Db db) throws Exception {
        db.psa("t", "id", "id int NOT NULL, v #long");
        db.insertAll(
                "psa.t",
                IntStream.range(0, 632)
                        .mapToObj(id -> Db.row(id, "x".repeat(1000), "2024-01-01", "C"))
                        .toList());
        db.disconnect();
        Path output = Jvm.run(
                db.folder,
                "-Xmx48m",
                "-jar",
                Jvm.CLI_JAR.toString(),
                "sql",
                "--url",
                db.url(),
                "--format",
                "csv",
                "SELECT a.id, a.v FROM PSA_CURRENT(t) a CROSS JOIN psa.t b");
        try (Stream<String> lines = Files.lines(output)) {
            assertThat(lines.count()).isEqualTo(632 * 632 + 1);
        }
    }

    @Test
    void theDemoNeedsNothing(@TempDir Path folder) throws Exception {
        Golden.text("demo.txt", Files.readString(Jvm.run(folder, "-jar", Jvm.CLI_JAR.toString(), "demo")));
    }
}
