package io.dlproxy.cli;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.cli.export.Export;
import io.dlproxy.cli.export.Exporter;
import io.dlproxy.cli.output.Format;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.runtime.support.JdbcMetadata;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "export",
        description = "Print the patterns and loads as real views, functions and procedures, for tools without JDBC.")
final class ExportCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private Database database;

    @Parameters(paramLabel = "<object>", description = "Objects or entities. Default: all.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--apply", description = "Create or update them instead, all or none.")
    private boolean apply;

    @Override
    public Integer call() throws SQLException {
        Catalog catalog = database.readCatalog();
        try (Connection connection = database.connect()) {
            Dialect dialect = JdbcMetadata.dialect(connection);
            Exporter exporter = exporter(dialect, connection, catalog);
            Map<String, String> existing = Export.existing(dialect, connection);
            List<String> problems = new ArrayList<>(exporter.problems());
            List<String> statements = new ArrayList<>(dialect.exports().preamble());
            statements.add(dialect.ddl().createSchema(Signature.SCHEMA));
            exporter.setup().stream().filter(sql -> !statements.contains(sql)).forEachOrdered(statements::add);
            List<List<Object>> summary = new ArrayList<>();
            for (Export export : exporter.exports()) {
                Export.State state = export.state(existing);
                if (state == Export.State.TAKEN) {
                    problems.add("dlproxy." + export.name() + " exists, and no export made it. Rename or drop it.");
                    continue;
                }
                statements.addAll(apply && state == Export.State.CURRENT ? List.of() : export.statements());
                summary.add(List.of(
                        "dlproxy." + export.name(),
                        state == Export.State.MISSING
                                ? "created"
                                : state == Export.State.STALE ? "updated" : "unchanged"));
            }
            PrintWriter out = spec.commandLine().getOut();
            if (apply) {
                DdlCommand.apply(connection, statements);
                Format.table(List.of("name", "result"), summary, out);
            } else {
                statements.forEach(sql -> out.println(sql + dialect.exports().terminator() + "\n"));
            }
            problems.forEach(problem -> spec.commandLine().getErr().println(DlproxyException.PREFIX + problem));
            return problems.isEmpty() ? 0 : 1;
        }
    }

    private Exporter exporter(Dialect dialect, Connection connection, Catalog catalog) throws SQLException {
        Exporter exporter = new Exporter(dialect, new Binder(catalog, JdbcMetadata.definitions(dialect, connection)));
        for (Selection selected : Selection.of(catalog, names)) {
            if (selected.isEntity()) {
                exporter.addEntity(selected.name());
            } else {
                exporter.addObject(selected.name());
            }
        }
        return exporter;
    }
}
