package io.dlproxy.cli.demo;

import static java.util.Objects.requireNonNull;

import io.dlproxy.cli.output.Format;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Plays {@code tour.sql}: lines that start with {@code --} are told, and statements are shown and run. */
public final class Demo {
    private final Connection connection;
    private final PrintWriter out;

    public Demo(Connection connection, PrintWriter out) {
        this.connection = connection;
        this.out = out;
    }

    public static String catalog() throws IOException {
        return resource("catalog.yaml");
    }

    public void run() throws SQLException, IOException {
        boolean sqlServer = connection.getMetaData().getDatabaseProductName().contains("SQL Server");
        try (Statement statement = connection.createStatement()) {
            statement.execute(
                    sqlServer
                            ? "IF SCHEMA_ID('dlproxy_demo') IS NULL EXEC('CREATE SCHEMA dlproxy_demo')"
                            : "CREATE SCHEMA IF NOT EXISTS dlproxy_demo");
            for (String sql : paragraphs("warehouse.sql")) {
                statement.execute(sqlServer ? sql.replace(" timestamp", " datetime2") : sql);
            }
        }
        for (String paragraph : paragraphs("tour.sql")) {
            play(paragraph);
        }
    }

    private void play(String paragraph) throws SQLException, IOException {
        Map<Boolean, List<String>> lines =
                paragraph.lines().collect(Collectors.partitioningBy(line -> line.startsWith("--")));
        for (String line : requireNonNull(lines.get(true))) {
            out.println(line.substring(2).strip().replace("{catalog}", catalog().stripTrailing()));
        }
        String sql = String.join("\n", requireNonNull(lines.get(false)));
        if (!sql.isEmpty()) {
            out.println("> " + sql.replace("\n", "\n  "));
            try (Statement statement = connection.createStatement()) {
                if (statement.execute(sql)) {
                    Format.TABLE.write(statement.getResultSet(), out);
                }
            }
        }
        out.println();
        out.flush();
    }

    private static List<String> paragraphs(String name) throws IOException {
        return List.of(resource(name).strip().split("\\R\\R"));
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = requireNonNull(Demo.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
