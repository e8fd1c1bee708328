package io.dlproxy.cli;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.Names;
import io.dlproxy.cli.check.CatalogCheck;
import io.dlproxy.cli.check.Findings;
import io.dlproxy.cli.check.Findings.Severity;
import io.dlproxy.runtime.support.JdbcMetadata;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description = "Hold the catalog against the database. It fails for errors, but not for warnings.")
final class CheckCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private Database database;

    @Override
    public Integer call() throws SQLException {
        Catalog catalog = database.readCatalog();
        Findings findings;
        try (Connection connection = database.connect()) {
            findings = CatalogCheck.run(JdbcMetadata.dialect(connection), connection, catalog);
        }
        PrintWriter out = spec.commandLine().getOut();
        findings.all()
                .forEach(finding -> out.println(Names.fold(finding.severity().name()) + ": " + finding.message()));
        out.println("Objects: " + catalog.objects().names().size() + ", entities: "
                + catalog.entities().names().size() + ", errors: " + findings.count(Severity.ERROR) + ", warnings: "
                + findings.count(Severity.WARNING));
        return findings.count(Severity.ERROR) == 0 ? 0 : 1;
    }
}
