package io.dlproxy.cli;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "explain", description = "Print the SQL that a statement would be sent as, without running it.")
final class ExplainCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private Database database;

    @Mixin
    private StatementText text;

    @Override
    public Integer call() throws SQLException, IOException {
        try (Connection connection = database.connect()) {
            spec.commandLine().getOut().println(connection.nativeSQL(text.read()));
        }
        return 0;
    }
}
