package io.dlproxy.cli;

import io.dlproxy.cli.output.Format;
import io.dlproxy.rewriter.dialect.ErrorTranslator;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import sqlline.SqlLine;

/** SQLLine on the command line's database: a prompt on a terminal, and otherwise a script from standard input. */
final class Shell extends SqlLine {
    private boolean failed;

    private Shell() {}

    /** Whether it ended well. A script ends with the first line that fails. */
    static boolean run(Database database, Format format) throws SQLException, IOException {
        try (ShellDriver driver = new ShellDriver(database)) {
            List<String> arguments = new ArrayList<>(List.of(
                    "-u",
                    ShellDriver.URL,
                    "-nn",
                    "dlproxy",
                    "--connectInteractionMode=notAskCredentials",
                    "--isolation=" + isolation(driver.first()),
                    "--outputformat=" + format.name().toLowerCase(Locale.ROOT),
                    "--csvQuoteCharacter='\"'"));
            return isTerminal() ? new Shell().prompt(arguments) : new Shell().script(arguments);
        }
    }

    private boolean prompt(List<String> arguments) throws IOException {
        return begin(arguments.toArray(String[]::new), null, true) == Status.OK;
    }

    private boolean script(List<String> arguments) throws IOException {
        // Only from a file does SQLLine stop at a failure, and print neither prompt nor echo.
        Path script = Files.createTempFile("dlproxy", ".sql");
        try {
            Files.writeString(script, StatementText.read("-"));
            // At its default width, SQLLine cuts rows off.
            arguments.addAll(List.of("--silent=true", "--maxWidth=" + Integer.MAX_VALUE, "-f", script.toString()));
            return begin(arguments.toArray(String[]::new), InputStream.nullInputStream(), false) == Status.OK
                    && !failed;
        } finally {
            Files.delete(script);
        }
    }

    /** One message, where SQLLine would add a stack trace in a script, and forget the failure if its line goes on. */
    @Override
    public void handleException(Throwable problem) {
        failed = true;
        if ((problem instanceof SQLException ? problem : problem.getCause()) instanceof SQLException error) {
            error(ErrorTranslator.messageOf(error));
        } else {
            super.handleException(problem);
        }
    }

    /** The connection's own level, which SQLLine would otherwise change to REPEATABLE READ. */
    private static String isolation(Connection connection) throws SQLException {
        return switch (connection.getTransactionIsolation()) {
            case Connection.TRANSACTION_READ_UNCOMMITTED -> "TRANSACTION_READ_UNCOMMITTED";
            case Connection.TRANSACTION_REPEATABLE_READ -> "TRANSACTION_REPEATABLE_READ";
            case Connection.TRANSACTION_SERIALIZABLE -> "TRANSACTION_SERIALIZABLE";
            default -> "TRANSACTION_READ_COMMITTED";
        };
    }

    @SuppressWarnings("SystemConsoleNull") // Without the property, Java 22 to 24 have a console even in a pipe.
    private static boolean isTerminal() {
        System.setProperty("jdk.console", "java.base");
        return System.console() != null;
    }
}
