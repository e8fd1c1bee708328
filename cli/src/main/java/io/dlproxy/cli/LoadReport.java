package io.dlproxy.cli;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.cli.output.Format;
import io.dlproxy.rewriter.dialect.ErrorTranslator;
import io.dlproxy.runtime.LoadResult;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;

/** What became of each procedure that a command ran: a table of counts, and then the errors. */
final class LoadReport {
    private static final List<String> HEADINGS =
            List.of("object", "procedure", "new", "changed", "deleted", "ms", "result");

    private final boolean dryRun;
    private final List<List<Object>> rows = new ArrayList<>();
    private final List<String> failures = new ArrayList<>();

    LoadReport(boolean dryRun) {
        this.dryRun = dryRun;
    }

    /** @param outcome the word for it, unless it was a dry run */
    void add(LoadResult result, String outcome) {
        rows.add(List.of(
                result.object(),
                result.procedure().name(),
                result.newRows(),
                result.changedRows(),
                result.deletedRows(),
                result.elapsed().toMillis(),
                dryRun ? "rolled back" : outcome));
    }

    void fail(String object, String procedure, Exception failure) {
        fail(
                object,
                procedure,
                failure instanceof SQLException error
                        ? ErrorTranslator.messageOf(error).replaceFirst("^" + DlproxyException.PREFIX, "")
                        : String.valueOf(failure.getMessage()));
    }

    void fail(String object, String procedure, String message) {
        failures.add(object + ": " + message);
        rows.add(List.of(object, procedure, "", "", "", "", "failed"));
    }

    /** Returns the command's exit code. */
    int print(CommandLine command) {
        Format.table(HEADINGS, rows, command.getOut());
        command.getOut().flush();
        failures.forEach(command.getErr()::println);
        return failures.isEmpty() ? 0 : 1;
    }
}
