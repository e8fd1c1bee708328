package io.dlproxy.cli;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.cli.demo.Demo;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "demo",
        description = {
            "Build a small warehouse and walk through each pattern on it.",
            "It runs in DuckDB's memory, or with --url in the schema dlproxy_demo of that database.",
            "With --catalog, it saves its catalog there, so that you can go on with the other commands."
        })
final class DemoCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private Database database;

    @Override
    public Integer call() throws SQLException, IOException {
        Path kept = database.catalog();
        if (kept != null
                && Files.exists(kept)
                && !Arrays.equals(Files.readAllBytes(kept), Demo.catalog().getBytes(StandardCharsets.UTF_8))) {
            throw DlproxyException.ofStatement("the demo would overwrite " + kept + ". Name a new file in --catalog.");
        }
        Path catalog = kept == null ? Files.createTempFile("dlproxy-demo", ".yaml") : kept;
        Files.writeString(catalog, Demo.catalog());
        try (Connection connection = database.connect("jdbc:duckdb:", catalog)) {
            new Demo(connection, spec.commandLine().getOut()).run();
        } finally {
            if (kept == null) {
                Files.delete(catalog);
            }
        }
        return 0;
    }
}
