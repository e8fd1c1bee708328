package io.dlproxy.cli;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.rewriter.ddl.MissingTables;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.runtime.support.JdbcMetadata;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "ddl",
        description = "Print the landing, PSA, archive, staging and entity tables that the database lacks.")
final class DdlCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private Database database;

    @Option(names = "--apply", description = "Create them too, all or none.")
    private boolean apply;

    @Override
    public Integer call() throws SQLException {
        Catalog catalog = database.readCatalog();
        PrintWriter err = spec.commandLine().getErr();
        int exitCode = 0;
        try (Connection connection = database.connect()) {
            Dialect dialect = JdbcMetadata.dialect(connection);
            MissingTables missing = new MissingTables(dialect, JdbcMetadata.definitions(dialect, connection), catalog);
            for (Selection selected : Selection.of(catalog, List.of())) {
                try {
                    if (selected.isEntity()) {
                        missing.add(catalog.entities().get(selected.name()));
                    } else {
                        missing.add(catalog.objects().get(selected.name()));
                    }
                } catch (DlproxyException refusal) {
                    err.println(DlproxyException.PREFIX + refusal.getMessage());
                    exitCode = 1;
                }
            }
            missing.statements().forEach(sql -> spec.commandLine().getOut().println(sql + ";\n"));
            if (missing.statements().isEmpty() && exitCode == 0) {
                err.println("No table is missing.");
            }
            if (apply) {
                apply(connection, missing.statements());
            }
        }
        return exitCode;
    }

    static void apply(Connection connection, List<String> statements) throws SQLException {
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
        connection.commit();
    }
}
