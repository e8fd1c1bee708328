package io.dlproxy.cli;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Entity;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.rewriter.ddl.Evolution;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.load.LoadContext;
import io.dlproxy.rewriter.procedure.Procedure;
import io.dlproxy.runtime.support.JdbcMetadata;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "ddl",
        description = "Print the tables that the database lacks, and the ALTERs that follow a changed source.")
final class DdlCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private Database database;

    @Option(names = "--apply", description = "Run the statements too, all or none.")
    private boolean apply;

    @Override
    public Integer call() throws SQLException {
        Catalog catalog = database.readCatalog();
        PrintWriter err = spec.commandLine().getErr();
        int exitCode = 0;
        try (Connection connection = database.connect()) {
            Dialect dialect = JdbcMetadata.dialect(connection);
            Evolution evolution =
                    LoadContext.evolution(dialect, new Binder(catalog, JdbcMetadata.definitions(dialect, connection)));
            Map<String, List<Procedure>> objects = new LinkedHashMap<>();
            Map<String, List<Procedure>> entities = new LinkedHashMap<>();
            for (Selection selected : Selection.of(catalog, List.of())) {
                try {
                    if (selected.isEntity()) {
                        Entity entity = catalog.entities().get(selected.name());
                        evolution.add(entity);
                        entities.put(selected.name(), Procedure.applyingTo(entity));
                    } else {
                        DataObject object = catalog.objects().get(selected.name());
                        evolution.add(object);
                        objects.put(selected.name(), Procedure.routineFor(object));
                    }
                } catch (DlproxyException refusal) {
                    err.println(DlproxyException.PREFIX + refusal.getMessage());
                    exitCode = 1;
                }
            }
            Set<String> own = new LinkedHashSet<>(ownTables(dialect, evolution.binder(), objects));
            own.addAll(ownTables(dialect, evolution.binder(), entities));
            List<String> statements =
                    Stream.concat(evolution.statements().stream(), own.stream()).toList();
            statements.forEach(sql -> spec.commandLine().getOut().println(sql + ";\n"));
            if (statements.isEmpty() && exitCode == 0) {
                err.println("No table is missing.");
            }
            if (apply) {
                apply(connection, statements);
            }
        }
        return exitCode;
    }

    /** The statements for dlproxy's own tables, as these loads need them. One that cannot be planned is named, and needs none. */
    private List<String> ownTables(Dialect dialect, Binder binder, Map<String, List<Procedure>> loads)
            throws SQLException {
        List<String> statements = new ArrayList<>();
        for (Map.Entry<String, List<Procedure>> load : loads.entrySet()) {
            try {
                for (Procedure procedure : load.getValue()) {
                    statements.addAll(procedure
                            .planStored(dialect, binder, load.getKey())
                            .script()
                            .setup()
                            .statements());
                }
            } catch (DlproxyException refusal) {
                spec.commandLine().getErr().println(DlproxyException.PREFIX + refusal.getMessage());
            }
        }
        return statements;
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
