package io.dlproxy.cli;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Source;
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

    @Override
    public Integer call() throws SQLException {
        Catalog catalog = database.readCatalog();
        List<Selection> selection = Selection.of(catalog, names);
        LoadReport report = new LoadReport(dryRun);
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
                load(loader, catalog, selection.get(done), report);
            }
        } finally {
            showProgress("");
        }
        return report.print(spec.commandLine());
    }

    /** Once a procedure has failed, the object's later ones are not tried. */
    private void load(Loader loader, Catalog catalog, Selection selected, LoadReport report) {
        String name = selected.name();
        String current = "";
        try {
            List<Procedure> procedures = selected.isEntity()
                    ? Procedure.applyingTo(catalog.entities().get(name))
                    : Procedure.routineFor(catalog.objects().get(name));
            if (!selected.isEntity() && cannotLoadPsa(catalog.objects().get(name))) {
                report.fail(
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
                report.add(run(loader, procedure, name), "loaded");
            }
        } catch (SQLException | DlproxyException e) {
            report.fail(name, current, e);
        }
    }

    private static boolean cannotLoadPsa(DataObject object) {
        return object.psa() != null && object.source() instanceof Source.Remote && object.landing() == null;
    }

    private LoadResult run(Loader loader, Procedure procedure, String name) throws SQLException {
        LoadOptions options =
                force && procedure.takes(LoadParameters.FORCE) ? LoadOptions.DEFAULT.withForce() : LoadOptions.DEFAULT;
        return loader.run(procedure, name, dryRun ? options.withDryRun() : options);
    }

    private void showProgress(String line) {
        if (Ansi.AUTO.enabled()) {
            PrintWriter err = spec.commandLine().getErr();
            err.print("\r\033[K" + line);
            err.flush();
        }
    }
}
