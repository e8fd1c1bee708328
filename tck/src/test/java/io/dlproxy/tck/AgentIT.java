package io.dlproxy.tck;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EmptySqlServer;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Jvm;
import io.dlproxy.tck.harness.Rows;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgentIT {
    private static final Path OLD_DRIVER =
            Path.of("target/dependency/mssql-jdbc-9.4.jar").toAbsolutePath();
    private static final Path HOST =
            Path.of("src/test/resources/agent/Host.java").toAbsolutePath();

    private static void compile(Path into, String source) throws Exception {
        String microsoft = Jvm.home(SQLServerDriver.class).toString();
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", microsoft, "-d", into.toString(), source))
                .isZero();
    }

    private static String report(Db db, Path catalog) throws Exception {
        Path microsoft = Jvm.home(SQLServerDriver.class);
        compile(db.folder, "src/test/resources/agent/OldReport.java");
        return Files.readString(Jvm.run(
                db.folder,
                "-javaagent:" + Jvm.AGENT_JAR + "=" + catalog,
                "-cp",
                db.folder + File.pathSeparator + microsoft,
                "OldReport",
                db.realUrl()));
    }

    @EngineTest(Engine.SQLSERVER)
    void aProgramThatKnowsOnlyMicrosoftsDriverReadsVirtualObjects(Db db) throws Exception {
        OldNamesTest.open(db);
        assertThat(report(db, db.folder.resolve("dlproxy.yaml")).lines())
                .satisfiesExactly(
                        line -> assertThat(line).isEqualTo("plain: 4"),
                        line -> assertThat(line).isEqualTo("old name: 1 2 3"),
                        line -> assertThat(line).isEqualTo("data source: 1 2 3"),
                        line -> assertThat(line).isEqualTo("parameters: two"),
                        line -> assertThat(line).isEqualTo("inside: 1 3 4"),
                        line -> assertThat(line).startsWith("dlproxy: the agent runs no procedure"));
        assertThat(Rows.of(db.connect(db.realUrl()), "SELECT id FROM dw.customer"))
                .containsExactlyInAnyOrder("99", "1", "2", "3");
    }

    /** What Host.java prints, which keeps that driver in a child class loader. */
    private static String host(Path folder, Path catalog, int exitCode, Path driver, String... urlAndQueries)
            throws Exception {
        String[] command = Stream.concat(
                        Stream.of("-javaagent:" + Jvm.AGENT_JAR + "=" + catalog, HOST.toString(), driver.toString()),
                        Stream.of(urlAndQueries))
                .toArray(String[]::new);
        return Files.readString(Jvm.run(folder, Map.of(), "", exitCode, command));
    }

    private static Path catalog(Path folder) throws IOException {
        return Files.writeString(
                folder.resolve("dlproxy.yaml"),
                "objects: {customer: {psa: psa.customer}}\nviews: {dw.customer: PSA_CURRENT(customer)}");
    }

    /** The URL does not say {@code encrypt=false}, which 9.4 takes for granted and 10.2 and later do not. */
    @Test
    void anOlderDriverKeepsItsVersionAndDefaultsAndIsHooked(@TempDir Path folder) throws Exception {
        try (EmptySqlServer server = new EmptySqlServer()) {
            String plain = "SELECT 'plain' FROM dw.other";
            String oldName = "SELECT 'old' FROM dw.customer";
            assertThat(host(folder, catalog(folder), 0, OLD_DRIVER, server.url(), plain, oldName)
                            .lines())
                    .satisfiesExactly(
                            line -> assertThat(line).isEqualTo("driver 9.4 in the child loader"),
                            line -> assertThat(line).isEqualTo("[]"),
                            line -> assertThat(line)
                                    .startsWith("SQLServerException: dlproxy: ")
                                    .contains("psa.customer"));
            assertThat(server.requests()).anyMatch(sql -> sql.endsWith(plain)).noneMatch(sql -> sql.contains(oldName));
        }
    }

    @EngineTest(Engine.SQLSERVER)
    void anOlderDriverReadsVirtualObjects(Db db) throws Exception {
        OldNamesTest.open(db);
        String read = "SELECT id FROM dw.customer ORDER BY id";
        assertThat(host(db.folder, catalog(db.folder), 0, OLD_DRIVER, db.realUrl(), read)
                        .lines())
                .containsExactly("driver 9.4 in the child loader", "[1, 2, 3]");
    }

    @EngineTest(Engine.SQLSERVER)
    void anotherDatabaseKeepsItsOwnTable(Db db) throws Exception {
        OldNamesTest.open(db);
        String home = db.connection().getCatalog();
        String other = OldNameDatabaseTest.openOther(db, home + "_agent");
        Path catalog = db.catalog(Files.readString(catalog(db.folder)).replace("psa.", home + ".psa."));
        String read = "SELECT id FROM dw.customer ORDER BY id";
        assertThat(host(db.folder, catalog, 0, OLD_DRIVER, other, read, read.replace("dw.", home + ".dw."))
                        .lines())
                .endsWith("[7]", "[1, 2, 3]");
    }

    @Test
    void aCatalogThatCannotBeReadStopsTheStart(@TempDir Path folder) throws Exception {
        Path broken = Files.writeString(folder.resolve("broken.yaml"), "views:\n  a: b\n c");
        assertThat(host(folder, broken, 1, OLD_DRIVER))
                .startsWith("dlproxy: ")
                .contains("broken.yaml:3", "does not let the program start")
                .hasLineCount(1);
        assertThat(host(folder, folder.resolve("none.yaml"), 1, OLD_DRIVER))
                .contains("no such catalog file")
                .hasLineCount(1);
    }

    @Test
    void aDriverThatCannotBeHookedDoesNotLoad(@TempDir Path folder) throws Exception {
        Path source = Files.writeString(folder.resolve("Odd.java"), """
                package com.microsoft.sqlserver.jdbc;
                class SQLServerConnection {
                    public static void main(String[] arguments) { System.out.println("unhooked"); }
                }""");
        compile(folder, source.toString());
        assertThat(Jvm.run(
                        folder,
                        Map.of(),
                        "",
                        1,
                        "-javaagent:" + Jvm.AGENT_JAR,
                        "-cp",
                        ".",
                        "com.microsoft.sqlserver.jdbc.SQLServerConnection"))
                .content()
                .contains("dlproxy: the agent cannot work in this version")
                .doesNotContain("unhooked");
    }

    @EngineTest(Engine.SQLSERVER)
    void whatDlproxyItselfSendsIsNotRewrittenAgain(Db db) throws Exception {
        OldNamesTest.open(db);
        String agent = "-javaagent:" + Jvm.AGENT_JAR + "=" + db.folder.resolve("dlproxy.yaml");
        String classPath = Jvm.classPath(
                db.engine, Path.of("target/dependency/sqlline.jar").toAbsolutePath());
        assertThat(Jvm.run(
                        db.folder,
                        agent,
                        "-Duser.home=.",
                        "-cp",
                        classPath,
                        "sqlline.SqlLine",
                        "-u",
                        db.url(),
                        "--connectInteractionMode=notAskCredentials",
                        "--outputformat=csv",
                        "--isolation=TRANSACTION_READ_COMMITTED",
                        "-e",
                        "CALL dlproxy.LOAD(customer)"))
                .content()
                .contains("'customer','1','1','1'");
    }

    /** Needs no server: the hooks go into the classes as they load. */
    @Test
    void theHooksFitMicrosoftsClasses(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("Probe.java"), """
            public class Probe {
                public static void main(String[] arguments) throws Exception {
                    for (String name : new String[] {"Connection", "Statement", "PreparedStatement", "CallableStatement"}) {
                        System.out.println(Class.forName("com.microsoft.sqlserver.jdbc.SQLServer" + name).getDeclaredField("dlproxyHandler").getName());
                    }
                }
            }""");
        assertThat(Files.readAllLines(Jvm.run(
                        folder,
                        "-javaagent:" + Jvm.AGENT_JAR,
                        "-cp",
                        Jvm.home(SQLServerDriver.class).toString(),
                        "Probe.java")))
                .hasSize(4)
                .containsOnly("dlproxyHandler");
    }
}
