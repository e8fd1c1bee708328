package io.dlproxy.runtime.load;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.rewriter.dialect.Command;
import io.dlproxy.rewriter.dialect.StepPrinter;
import io.dlproxy.rewriter.load.LoadSql;
import io.dlproxy.rewriter.step.Script;
import io.dlproxy.rewriter.step.Setup;
import io.dlproxy.rewriter.step.Step;
import io.dlproxy.runtime.execute.SqlExecutor;
import io.dlproxy.runtime.transfer.KeyTransfer;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs one script, all or nothing. */
public final class ScriptRunner {
    private final SqlExecutor sql;
    private final Catalog catalog;
    private final long[] counts = new long[Script.COUNTS.size()];

    /** The statements that give back the settings which no rollback does. */
    private final List<String> restoreSettings = new ArrayList<>();

    private final long started = System.nanoTime();

    private boolean written;

    public ScriptRunner(SqlExecutor sql, Catalog catalog) {
        this.sql = sql;
        this.catalog = catalog;
    }

    /** A dry run ends with a rollback, once it has made the checks that a commit would. */
    public Outcome run(Script script, boolean dryRun) throws SQLException {
        Transaction transaction = new Transaction(sql, dryRun);
        // By themselves where possible, so that no other load waits for this one's end to see the tables.
        boolean setUpApart = transaction.isOwn() && !dryRun;
        if (setUpApart && !script.setup().statements().isEmpty()) {
            setUpApart(script.setup());
        }
        StepPrinter printer = new LoadSql(sql.dialect())
                .printer(transaction.isOwn() ? StepPrinter.Host.OWN_TRANSACTION : StepPrinter.Host.CALLERS_TRANSACTION);
        try {
            transaction.begin();
            if (!setUpApart) {
                setUp(script.setup());
            }
            for (Step step : script.allSteps()) {
                run(step, printer);
            }
            sql.execute(restoreSettings);
            transaction.end();
        } catch (SQLException | RuntimeException | Error failure) {
            List<String> cleanUp = script.cleanUp().stream()
                    .flatMap(step -> printer.statements(step).stream())
                    .toList();
            if (undo(transaction, cleanUp, failure)) {
                throw ErrorCode.TRANSACTION_ROLLED_BACK.exception(
                        String.valueOf(failure.getMessage()).replaceFirst("^" + DlproxyException.PREFIX, "")
                                + " The database could not undo the load alone, so the whole transaction was rolled back.",
                        failure);
            }
            throw failure;
        }
        return new Outcome(script.object(), counts[0], counts[1], counts[2], script.query());
    }

    /** Runs a script that logs a failure, unless it would endanger the caller's transaction. */
    public void runIfHarmless(Script script) throws SQLException {
        if (sql.dialect().transactions().savepoints().isPresent() || new Transaction(sql, false).isOwn()) {
            run(script, false);
        }
    }

    /** An engine that has no lock to wait for is embedded, so its loads can take turns here. */
    private void setUpApart(Setup setup) throws SQLException {
        if (sql.dialect().ownTables().lock(setup.database()).isEmpty()) {
            synchronized (ScriptRunner.class) {
                setUpAndCommit(setup);
            }
        } else {
            setUpAndCommit(setup);
        }
    }

    private void setUpAndCommit(Setup setup) throws SQLException {
        Transaction transaction = new Transaction(sql, false);
        try {
            transaction.begin();
            setUp(setup);
            transaction.end();
        } catch (SQLException | RuntimeException | Error failure) {
            undo(transaction, List.of(), failure);
            throw failure;
        }
    }

    private void setUp(Setup setup) throws SQLException {
        if (!setup.statements().isEmpty()) {
            sql.execute(sql.dialect().ownTables().lock(setup.database()));
            sql.execute(setup.statements());
        }
    }

    private void run(Step step, StepPrinter printer) throws SQLException {
        if (step instanceof Step.Log log) {
            run(new Command.Write(printer.log(
                    log,
                    count -> Long.toString(counts[Script.COUNTS.indexOf(count)]),
                    Duration.ofNanos(System.nanoTime() - started))));
        } else if (step instanceof Step.Check check) {
            sql.check(printer.query(check));
        } else if (step instanceof Step.Count count) {
            List<String> row = sql.firstRow(printer.query(count));
            Arrays.setAll(counts, i -> counts[i] + Long.parseLong(row.get(i)));
        } else if (step instanceof Step.TransferKeys transfer) {
            KeyTransfer.run(transfer, printer.query(transfer), sql, catalog);
        } else {
            for (Command command : printer.commands((Step.Action) step)) {
                run(command);
            }
        }
    }

    private void run(Command command) throws SQLException {
        if (command instanceof Command.Write write) {
            if (write.onlyIf() == null || !sql.firstRow(write.onlyIf()).isEmpty()) {
                written |= sql.execute(write.sql()) != 0;
            }
        } else if (command instanceof Command.Configure configure) {
            if (restoreSettings.addAll(sql.firstRow(configure.restoreQuery()))) {
                sql.execute(configure.sql());
            }
        } else {
            sql.execute(command.sql());
        }
    }

    /** Tells whether that also ended the caller's transaction. */
    private boolean undo(Transaction transaction, List<String> cleanUp, Throwable failure) {
        boolean ended = false;
        try {
            ended = transaction.rollBack(written, cleanUp);
            sql.uncancellable().execute(restoreSettings);
        } catch (SQLException alsoFailed) {
            failure.addSuppressed(alsoFailed);
            abandon(failure);
        }
        return ended;
    }

    /** Closes a connection on which the load could not be undone, so that nobody can commit a part of it. */
    private void abandon(Throwable failure) {
        try {
            sql.connection().close();
        } catch (SQLException alsoFailed) {
            failure.addSuppressed(alsoFailed);
        }
    }
}
