package io.dlproxy.cli;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.cli.adopt.Draft;
import io.dlproxy.cli.adopt.MetadataImport;
import io.dlproxy.cli.adopt.Survey;
import io.dlproxy.cli.check.StoredRows;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.runtime.support.JdbcMetadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "init",
        description = {
            "Write a catalog for a warehouse that exists, from its database or from its metadata.",
            "It goes to the file in --catalog: by default dlproxy.yaml, or - for standard output."
        })
final class InitCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private Database database;

    @Option(names = "--database", paramLabel = "<name>", description = "A further database to look in. Repeatable.")
    private List<String> databases = new ArrayList<>();

    @Option(
            names = "--from",
            paramLabel = "<folder or file>",
            description = "Read Data Solution Automation JSON, and no database.")
    private @Nullable Path from;

    @Option(names = "--force", description = "Overwrite the catalog file.")
    private boolean force;

    @Override
    public Integer call() throws SQLException, IOException {
        if (from != null && !databases.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "--from reads no database, so it takes no --database");
        }
        Path file = Objects.requireNonNullElse(database.catalog(), Path.of("dlproxy.yaml"));
        if (file.toString().equals("-")) {
            spec.commandLine().getOut().print(draft().yaml());
            return 0;
        }
        if (Files.exists(file) && !force) {
            throw DlproxyException.ofStatement(
                    file + " exists. Name a new file in --catalog, or overwrite it with --force.");
        }
        Draft draft = draft();
        try {
            Files.writeString(
                    file,
                    draft.yaml(),
                    StandardOpenOption.TRUNCATE_EXISTING,
                    force ? StandardOpenOption.CREATE : StandardOpenOption.CREATE_NEW);
        } catch (IOException e) {
            throw DlproxyException.ofStatement(
                    "the catalog cannot be written (" + e + "). Name a file in --catalog that this program may write.");
        }
        spec.commandLine()
                .getErr()
                .println("Wrote " + draft.size() + (draft.size() == 1 ? " object" : " objects") + " to " + file
                        + ". Read its comments, then run dlproxy check.");
        return 0;
    }

    private Draft draft() throws SQLException, IOException {
        if (from != null) {
            return MetadataImport.of(from);
        }
        try (Connection connection = database.connect()) {
            Dialect dialect = JdbcMetadata.dialect(connection);
            return Survey.of(
                    JdbcMetadata.definitions(dialect, connection), new StoredRows(dialect, connection), databases);
        }
    }
}
