package io.dlproxy.cli;

import io.dlproxy.driver.wrap.ConnectionWrapper;
import io.dlproxy.rewriter.Rewritten;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "explain",
        description =
                "Print the SQL that a statement would be sent as, and on standard error what was planned and why.")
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
            String sql = text.read();
            ConnectionWrapper wrapper = connection.unwrap(ConnectionWrapper.class);
            spec.commandLine().getOut().println(wrapper.explain(sql));
            spec.commandLine().getOut().flush();
            PrintWriter err = spec.commandLine().getErr();
            for (Rewritten.Expansion expansion : wrapper.expansions(sql)) {
                err.println(expansion.invocation());
                expansion.choices().forEach(choice -> err.println("  " + choice));
            }
        }
        return 0;
    }
}
