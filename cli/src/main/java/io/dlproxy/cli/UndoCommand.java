package io.dlproxy.cli;

import io.dlproxy.rewriter.procedure.Procedure;
import io.dlproxy.runtime.LoadOptions;
import io.dlproxy.runtime.Loader;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "undo", description = "Take back an object's newest load that is not undone yet.")
final class UndoCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private Database database;

    @Parameters(paramLabel = "<object>", description = "The object.")
    private String object = "";

    @Option(names = "--dry-run", description = "Run the undo and roll it back.")
    private boolean dryRun;

    @Override
    public Integer call() throws SQLException {
        LoadReport report = new LoadReport(dryRun);
        LoadOptions options = dryRun ? LoadOptions.DEFAULT.withDryRun() : LoadOptions.DEFAULT;
        try (Connection connection = database.connect()) {
            try {
                report.add(Loader.of(connection).run(Procedure.UNDO_LOAD, object, options), "undone");
            } catch (SQLException e) {
                report.fail(object, Procedure.UNDO_LOAD.name(), e);
            }
        }
        return report.print(spec.commandLine());
    }
}
