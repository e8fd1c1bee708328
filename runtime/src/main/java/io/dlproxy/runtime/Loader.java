package io.dlproxy.runtime;

import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.Names;
import io.dlproxy.rewriter.lexer.Argument;
import io.dlproxy.rewriter.load.LoadParameters;
import io.dlproxy.rewriter.procedure.Call;
import io.dlproxy.rewriter.procedure.Procedure;
import io.dlproxy.rewriter.signature.Parameter;
import io.dlproxy.runtime.execute.Cancellation;
import io.dlproxy.runtime.load.Outcome;
import io.dlproxy.runtime.session.Session;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Runs procedures on one connection, with the guarantees and errors that {@code CALL dlproxy.…} has. */
public final class Loader {
    private final Session session;

    /** By the object's name in lower case. */
    private final Map<String, LocalDateTime> sharedTimestamp;

    private final @Nullable String runId;

    private final Set<Cancellation> running = ConcurrentHashMap.newKeySet();

    private Loader(Session session, Map<String, LocalDateTime> sharedTimestamp, @Nullable String runId) {
        this.session = session;
        this.runId = runId;
        this.sharedTimestamp = sharedTimestamp;
    }

    /** For a connection of dlproxy's driver or data source, also from a pool. It stays the caller's to close. */
    public static Loader of(Connection connection) throws SQLException {
        if (!connection.isWrapperFor(Session.Owner.class)) {
            throw ErrorCode.INVALID_STATEMENT.exception(
                    "this connection is not dlproxy's. Open it with a jdbc:dlproxy: URL or io.dlproxy.DataSource.");
        }
        return new Loader(connection.unwrap(Session.Owner.class).session(), Map.of(), null);
    }

    /** A loader whose {@code LOAD}s of these objects all start from the present moment, so that a join shows no state from between two of them. All that it runs has one {@code run_id} in the log. */
    public Loader withSharedTimestamp(List<String> objects) throws SQLException {
        return new Loader(
                session,
                session.sharedTimestamp(objects.stream().map(Names::fold).toList()),
                UUID.randomUUID().toString());
    }

    public LoadResult run(Procedure procedure, String object) throws SQLException {
        return run(procedure, object, LoadOptions.DEFAULT);
    }

    /** Runs a procedure for the object or entity of that name. An option that it does not take is refused. */
    public LoadResult run(Procedure procedure, String object, LoadOptions options) throws SQLException {
        return run(procedure, object, List.of(), options);
    }

    /** Removes every row of the key, whose parts are given as text. */
    public LoadResult erase(String object, List<String> key, LoadOptions options) throws SQLException {
        return run(Procedure.ERASE, object, key, options);
    }

    private LoadResult run(Procedure procedure, String object, List<String> key, LoadOptions options)
            throws SQLException {
        for (Parameter option : options.arguments.keySet()) {
            if (!procedure.takes(option)) {
                throw ErrorCode.INVALID_STATEMENT.exception(
                        procedure + " has no option '" + option.name() + "'. Leave it out.");
            }
        }
        LocalDateTime shared = sharedTimestamp.get(Names.fold(object));
        LoadOptions timed = shared == null ? options : options.with(LoadParameters.RUN_AT, shared);
        LoadOptions all = runId == null ? timed : timed.with(LoadParameters.RUN_ID, runId);
        long start = System.nanoTime();
        Cancellation cancellation = new Cancellation(options.timeoutSeconds);
        running.add(cancellation);
        try {
            Outcome outcome = session.run(
                    new Call(
                            procedure,
                            new Argument.Literal(object),
                            key.stream().<Argument>map(Argument.Literal::new).toList(),
                            all.arguments),
                    Map.of(),
                    cancellation,
                    options.dryRun);
            return new LoadResult(
                    procedure,
                    outcome.object(),
                    outcome.newRows(),
                    outcome.changedRows(),
                    outcome.deletedRows(),
                    Duration.ofNanos(System.nanoTime() - start));
        } finally {
            running.remove(cancellation);
        }
    }

    /** Stops and undoes what this loader is running. Any thread may call it. */
    public void cancel() throws SQLException {
        for (Cancellation cancellation : running) {
            cancellation.cancel();
        }
    }
}
