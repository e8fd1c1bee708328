package io.dlproxy.tck.harness;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs Java in a process of its own. */
public final class Jvm {
    public static final Path DRIVER_JAR =
            Path.of("../driver/target/dlproxy-driver-all.jar").toAbsolutePath();
    public static final Path AGENT_JAR =
            Path.of("../agent/target/dlproxy-agent.jar").toAbsolutePath();
    public static final Path CLI_JAR = Path.of("../cli/target/dlproxy.jar").toAbsolutePath();

    private Jvm() {}

    /** The driver's jar, then these entries, then the engine's own driver if ours does not bundle it. */
    public static String classPath(Engine engine, Path... entries) throws Exception {
        List<Path> path = new ArrayList<>(List.of(DRIVER_JAR));
        path.addAll(List.of(entries));
        if (engine != Engine.SQLSERVER) {
            path.add(
                    home(Class.forName(engine == Engine.DUCKDB ? "org.duckdb.DuckDBDriver" : "org.postgresql.Driver")));
        }
        return path.stream().map(Path::toString).collect(joining(File.pathSeparator));
    }

    public static Path home(Class<?> type) throws Exception {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    public static ProcessBuilder java(String... arguments) {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    /** The arguments that run a class of this suite in a heap of that many MB. */
    public static String[] main(Class<?> type, int heap, String... arguments) {
        return Stream.concat(
                        Stream.of(
                                "-Xmx" + heap + "m",
                                "-XX:TieredStopAtLevel=1",
                                "-cp",
                                System.getProperty("java.class.path"),
                                type.getName()),
                        Stream.of(arguments))
                .toArray(String[]::new);
    }

    /** The file with all that the process printed, after asserting that it succeeded. */
    public static Path run(Path folder, String... arguments) throws Exception {
        return run(folder, Map.of(), "", 0, arguments);
    }

    /** The same, with these variables and this standard input, after asserting the exit code. */
    public static Path run(Path folder, Map<String, String> variables, String input, int exitCode, String... arguments)
            throws Exception {

        Path output = Files.createTempFile(folder, "output", ".txt");
        ProcessBuilder builder = java(arguments)
                .directory(folder.toFile())
                .redirectInput(Files.writeString(Files.createTempFile(folder, "input", ".txt"), input)
                        .toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().putAll(variables);
        Process process = builder.start();
        if (!process.waitFor(10, TimeUnit.MINUTES)) {
            process.destroyForcibly();
        }
        try (Stream<String> lines = Files.lines(output)) {
            assertThat(process.waitFor())
                    .as(lines.limit(40).collect(joining("\n")))
                    .isEqualTo(exitCode);
        }
        return output;
    }
}
