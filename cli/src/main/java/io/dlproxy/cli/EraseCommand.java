package io.dlproxy.cli;

import io.dlproxy.rewriter.procedure.Procedure;
import io.dlproxy.runtime.LoadOptions;
import io.dlproxy.runtime.Loader;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "erase", description = "Remove one key from all of an object's tables. This cannot be undone.")
final class EraseCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private Database database;

    @Parameters(index = "0", paramLabel = "<object>", description = "The object.")
    private String object = "";

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "<key part>",
            description = "A value for each column of the key, in the key's order.")
    private List<String> key = new ArrayList<>();

    @Option(names = "--dry-run", description = "Run the erasure and roll it back.")
    private boolean dryRun;

    @Option(names = "--force", description = "Erase the key even though the source still delivers it.")
    private boolean force;

    @Override
    public Integer call() throws SQLException {
        LoadReport report = new LoadReport(dryRun);
        LoadOptions options = force ? LoadOptions.DEFAULT.withForce() : LoadOptions.DEFAULT;
        try (Connection connection = database.connect()) {
            try {
                report.add(Loader.of(connection).erase(object, key, dryRun ? options.withDryRun() : options), "erased");
            } catch (SQLException e) {
                report.fail(object, Procedure.ERASE.name(), e);
            }
        }
        return report.print(spec.commandLine());
    }
}
