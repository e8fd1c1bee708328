package io.dlproxy.tck;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Jvm;
import io.dlproxy.tck.harness.Rows;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgentIT {
    private static String report(Db db, Path catalog) throws Exception {
        Path microsoft = Jvm.home(SQLServerDriver.class);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                microsoft.toString(),
                                "-d",
                                db.folder.toString(),
                                "src/test/resources/agent/OldReport.java"))
                .isZero();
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

    @EngineTest(Engine.SQLSERVER)
    void aBadCatalogBreaksNoOrdinarySql(Db db) throws Exception {
        OldNamesTest.open(db);
        assertThat(report(db, db.catalog("views:\n  a: b\n c")))
                .startsWith("dlproxy: ")
                .contains("dlproxy.yaml:3", "plain: 4", "old name: 99");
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
        assertThat(Files.readAllLines(Jvm.run(folder, "-javaagent:" + Jvm.AGENT_JAR, "Probe.java")))
                .hasSize(4)
                .containsOnly("dlproxyHandler");
    }
}
