package io.dlproxy.cli;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.cli.output.Format;
import io.dlproxy.rewriter.dialect.ErrorTranslator;
import io.dlproxy.rewriter.load.Procedures;
import io.dlproxy.rewriter.scan.Procedure;
import io.dlproxy.runtime.support.JdbcMetadata;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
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
    private Map<String, LocalDateTime> moments = Map.of();

    @Override
    public Integer call() throws SQLException, InterruptedException {
        Catalog catalog = database.readCatalog();
        List<Selection> selection = Selection.of(catalog, names);
        try (Connection connection = database.connect()) {
            moments = RunClock.start(connection, catalog, selection);
            connection.setAutoCommit(!dryRun);
            for (int done = 0; done < selection.size(); done++) {
                showProgress("[%-30s] %d/%d %s"
                        .formatted(
                                "#".repeat(30 * done / selection.size()),
                                done,
                                selection.size(),
                                selection.get(done).name()));
                load(connection, catalog, selection.get(done));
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
    private void load(Connection connection, Catalog catalog, Selection selected) {
        String name = selected.name();
        String current = "";
        try {
            List<Procedure> procedures = !selected.isEntity()
                    ? Procedures.routine(catalog.objects().get(name))
                    : catalog.entities().get(name).staging() == null ? List.of() : List.of(Procedure.NORMALIZE);
            if (!selected.isEntity()
                    && Procedures.cannotLoadPsa(catalog.objects().get(name))) {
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
                call(connection, procedure, name);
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

    private void call(Connection connection, Procedure procedure, String name) throws SQLException {
        long start = System.nanoTime();
        String options = force && procedure != Procedure.NORMALIZE ? ", force => true" : "";
        if (procedure == Procedure.LOAD && moments.containsKey(name)) {
            options += ", " + Procedure.RUN_AT + " => '" + moments.get(name) + "'";
        }
        try (PreparedStatement call = connection.prepareStatement("CALL dlproxy." + procedure + "(?" + options + ")")) {
            call.setString(1, name);
            ResultSet counts = call.executeQuery();
            if (dryRun) {
                checkDeferredConstraints(connection);
            }
            if (counts.next()) {
                summary.add(List.of(
                        name,
                        procedure.name(),
                        counts.getLong(2),
                        counts.getLong(3),
                        counts.getLong(4),
                        TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start),
                        dryRun ? "rolled back" : "loaded"));
            }
        } finally {
            if (dryRun) {
                connection.rollback();
            }
        }
    }

    /** A dry run never reaches the commit, at which these would be checked. */
    private static void checkDeferredConstraints(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : JdbcMetadata.dialect(connection).commands().checkDeferredConstraints()) {
                statement.execute(sql);
            }
        }
    }

    private void showProgress(String line) {
        if (Ansi.AUTO.enabled()) {
            PrintWriter err = spec.commandLine().getErr();
            err.print("\r\033[K" + line);
            err.flush();
        }
    }
}
