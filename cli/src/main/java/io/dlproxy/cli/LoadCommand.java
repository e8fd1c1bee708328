package io.dlproxy.cli;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Source;
import io.dlproxy.cli.output.Format;
import io.dlproxy.rewriter.dialect.ErrorTranslator;
import io.dlproxy.rewriter.load.LoadParameters;
import io.dlproxy.rewriter.procedure.Procedure;
import io.dlproxy.runtime.LoadOptions;
import io.dlproxy.runtime.LoadResult;
import io.dlproxy.runtime.Loader;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "load",
        description = "Run the loads of all objects and entities, or of those named. One that fails stops no other.")
final class LoadCommand implements Callable<Integer> {
    private static final List<String> HEADINGS =
            List.of("object", "procedure", "new", "changed", "deleted", "ms", "result");

    @Spec
    private CommandSpec spec;

    @Mixin
    private Database database;

    @Parameters(paramLabel = "<object>", description = "Objects or entities, in the order to load them.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--dry-run", description = "Run each load and roll it back.")
    private boolean dryRun;

    @Option(names = "--force", description = "Allow deleting more than the usual share of the keys.")
    private boolean force;

    private final List<List<Object>> summary = new ArrayList<>();
    private final List<String> failures = new ArrayList<>();

    @Override
    public Integer call() throws SQLException {
        Catalog catalog = database.readCatalog();
        List<Selection> selection = Selection.of(catalog, names);
        try (Connection connection = database.connect()) {
            Loader loader = Loader.of(connection)
                    .withSharedTimestamp(selection.stream()
                            .filter(one -> !one.isEntity())
                            .map(Selection::name)
                            .toList());
            for (int done = 0; done < selection.size(); done++) {
                showProgress("[%-30s] %d/%d %s"
                        .formatted(
                                "#".repeat(30 * done / selection.size()),
                                done,
                                selection.size(),
                                selection.get(done).name()));
                load(loader, catalog, selection.get(done));
            }
        } finally {
            showProgress("");
        }
        Format.table(HEADINGS, summary, spec.commandLine().getOut());
        spec.commandLine().getOut().flush();
        failures.forEach(spec.commandLine().getErr()::println);
        return failures.isEmpty() ? 0 : 1;
    }

    /** Once a procedure has failed, the object's later ones are not tried. */
    private void load(Loader loader, Catalog catalog, Selection selected) {
        String name = selected.name();
        String current = "";
        try {
            List<Procedure> procedures = selected.isEntity()
                    ? Procedure.applyingTo(catalog.entities().get(name))
                    : Procedure.routineFor(catalog.objects().get(name));
            if (!selected.isEntity() && cannotLoadPsa(catalog.objects().get(name))) {
                fail(
                        name,
                        Procedure.LOAD.name(),
                        "its source is on another server, from which no PSA can be loaded. Copy the extract to this"
                                + " server and name the copy in `source:`, or name a `landing:` table that another program fills.");
            } else if (procedures.isEmpty() && !names.isEmpty()) {
                throw DlproxyException.ofCatalog(
                        "there is nothing to load. Give it a `source:`, `changes:`, `landing:`, `warehouse:` or `staging:`.");
            }
            for (Procedure procedure : procedures) {
                current = procedure.name();
                run(loader, procedure, name);
            }
        } catch (SQLException | DlproxyException e) {
            fail(
                    name,
                    current,
                    e instanceof SQLException error
                            ? ErrorTranslator.messageOf(error).replaceFirst("^" + DlproxyException.PREFIX, "")
                            : String.valueOf(e.getMessage()));
        }
    }

    private void fail(String name, String procedure, String message) {
        failures.add(name + ": " + message);
        summary.add(List.of(name, procedure, "", "", "", "", "failed"));
    }

    private static boolean cannotLoadPsa(DataObject object) {
        return object.psa() != null && object.source() instanceof Source.Remote && object.landing() == null;
    }

    private void run(Loader loader, Procedure procedure, String name) throws SQLException {
        LoadOptions options =
                force && procedure.takes(LoadParameters.FORCE) ? LoadOptions.DEFAULT.withForce() : LoadOptions.DEFAULT;
        LoadResult result = loader.run(procedure, name, dryRun ? options.withDryRun() : options);
        summary.add(List.of(
                name,
                procedure.name(),
                result.newRows(),
                result.changedRows(),
                result.deletedRows(),
                result.elapsed().toMillis(),
                dryRun ? "rolled back" : "loaded"));
    }

    private void showProgress(String line) {
        if (Ansi.AUTO.enabled()) {
            PrintWriter err = spec.commandLine().getErr();
            err.print("\r\033[K" + line);
            err.flush();
        }
    }
}
