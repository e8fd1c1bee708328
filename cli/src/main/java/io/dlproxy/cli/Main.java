package io.dlproxy.cli;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.rewriter.dialect.ErrorTranslator;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** {@code dlproxy <command>}. */
@Command(
        name = "dlproxy",
        description = "Staging patterns as exact, fast SQL on SQL Server, PostgreSQL and DuckDB.",
        subcommands = {
            DemoCommand.class,
            SqlCommand.class,
            ExplainCommand.class,
            InitCommand.class,
            CheckCommand.class,
            DdlCommand.class,
            ExportCommand.class,
            LoadCommand.class,
            UndoCommand.class,
            EraseCommand.class
        },
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT)
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        // Not System.out: it would hide a closed pipe, and a long result would run on unread.
        PrintWriter out = new PrintWriter(new BufferedWriter(
                new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), StandardCharsets.UTF_8)));
        System.exit(run(out, new PrintWriter(System.err, true, StandardCharsets.UTF_8), arguments));
    }

    /** Runs a command, and returns its exit code: 0, 1 for a failure, 2 for wrong usage. */
    public static int run(PrintWriter out, PrintWriter err, String... arguments) {
        int exitCode = new CommandLine(new Main())
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((problem, typed) -> {
                    CommandLine command = problem.getCommandLine();
                    err.println(DlproxyException.PREFIX + withoutSecrets(String.valueOf(problem.getMessage()), typed)
                            + ". See '" + command.getCommandSpec().qualifiedName() + " --help'.");
                    return 2;
                })
                .setExecutionExceptionHandler((problem, command, parsed) -> {
                    out.flush();
                    err.println(describe(problem));
                    return 1;
                })
                .execute(arguments);
        out.flush();
        err.flush();
        return exitCode;
    }

    private static String describe(Exception problem) throws Exception {
        if (problem instanceof SQLException error) {
            return ErrorTranslator.messageOf(error);
        }
        if (problem instanceof DlproxyException) {
            return DlproxyException.PREFIX + problem.getMessage();
        }
        if (problem instanceof IOException) {
            return DlproxyException.PREFIX + problem;
        }
        throw problem;
    }

    /** A usage error quotes the argument that it could not place, which may be a URL. */
    private static String withoutSecrets(String message, String[] arguments) {
        String safe = message;
        for (String argument : arguments) {
            int url = argument.indexOf("jdbc:");
            if (url >= 0) {
                safe = safe.replace(argument.substring(url), "jdbc:…");
            }
        }
        return safe;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"dlproxy " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
