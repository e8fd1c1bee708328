package io.dlproxy.runtime.session;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.rewriter.Rewriter;
import io.dlproxy.rewriter.Rewritten;
import io.dlproxy.rewriter.procedure.Job;
import io.dlproxy.rewriter.scan.StatementPrefilter;
import io.dlproxy.rewriter.scan.Statements;
import io.dlproxy.runtime.execute.Cancellation;
import io.dlproxy.runtime.load.Outcome;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where the driver and the agent report what happens on one connection, and ask what to send. Nothing is shared between
 * connections, which may differ in server, database and login; and nothing is read before a statement needs it.
 */
public final class Session {
    private final Connection real;
    private final WatchedConnection watched;
    private final ServerProduct product;
    private final InitialDatabase database;
    private final CatalogCache catalog;
    private final StatementPlanner planner;
    private final JobRunner jobs;
    private final NativeSqlOrigins origins = new NativeSqlOrigins();

    /** Whether the open transaction may have changed a table or the search path. */
    private volatile boolean schemaChanged;

    /** Whether a statement that waits in a batch switches the search path. */
    private volatile boolean switchInBatch;

    /** A connection that has a session, which {@link java.sql.Wrapper#unwrap} finds also through a pool. */
    public interface Owner {
        Session session();
    }

    private Session(Connection real, @Nullable String catalogFile, boolean servesAllDatabases) {
        this.real = real;
        this.watched = new WatchedConnection(real);
        this.product = new ServerProduct(real);
        this.database = new InitialDatabase(real, product, catalogFile != null && !servesAllDatabases);
        this.catalog = new CatalogCache(real, catalogFile, database);
        this.planner = new StatementPlanner(catalog, product, watched);
        this.jobs = new JobRunner(real, catalog, watched);
    }

    /** For a connection that was given its catalog, whose old names so belong to the database that it starts on. */
    public static Session ofDriver(Connection real, @Nullable String catalogFile) {
        return new Session(real, catalogFile, false);
    }

    /** For any connection of the JVM, to whichever database. */
    public static Session ofAgent(Connection real, @Nullable String catalogFile) {
        return new Session(real, catalogFile, true);
    }

    /** What {@link StatementPrefilter} says of a statement; a null is the real driver's to refuse. */
    public int prefilter(@Nullable String sql) {
        return sql == null ? 0 : catalog.prefilter(sql) | (origins.knows(sql) ? StatementPrefilter.VIRTUAL : 0);
    }

    /** What to do for a text that a statement is about to run, given its {@link #prefilter}; null if it goes on as it is. */
    public @Nullable Rewritten translate(String sql, int flags, Statement statement) throws SQLException {
        boolean changesSchema = (flags & StatementPrefilter.MAY_CHANGE_SCHEMA) != 0;
        Rewritten rewritten = (flags & StatementPrefilter.VIRTUAL) == 0
                ? null
                : exclusively(statement, () -> {
                    String text = origins.original(sql);
                    return planner.plan(text, changesSchema ? runLeadingSwitches(text) : 0)
                            .rewritten();
                });
        if (changesSchema) {
            forget();
        }
        return rewritten;
    }

    /** The same for a text that is added to a batch. */
    public @Nullable Rewritten translateBatched(String sql, int flags, Statement statement) throws SQLException {
        Rewritten rewritten = (flags & StatementPrefilter.VIRTUAL) == 0
                ? null
                : exclusively(statement, () -> planner.planBatched(origins.original(sql), switchInBatch));
        if ((flags & StatementPrefilter.MAY_CHANGE_SCHEMA) != 0) {
            forget();
            switchInBatch |= planner.statements(sql)
                    .filter(all -> all.nextSwitch(0) >= 0)
                    .isPresent();
        }
        return rewritten;
    }

    /** A statement's error, with our message and code if a plan of ours made the database raise it. */
    public SQLException translateError(SQLException error, @Nullable Rewritten statement) {
        return statement == null || statement.expansions().isEmpty()
                ? error
                : product.knownDialect()
                        .map(dialect -> dialect.errorTranslator().translate(error))
                        .orElse(error);
    }

    /** The plan for a text, by the tables as they are now. */
    public Plan plan(String sql) throws SQLException {
        return exclusively(null, () -> planner.plan(origins.original(sql), 0));
    }

    /** A prepared statement's plan if it still holds, and else a new one. */
    public Plan replan(String sql, Plan plan, Statement statement) throws SQLException {
        return exclusively(statement, () -> planner.holds(plan) ? plan : planner.plan(origins.original(sql), 0));
    }

    /** Stops the planning for a statement. It takes no lock. */
    public void cancel(Statement statement) throws SQLException {
        watched.cancel(statement);
    }

    public Outcome run(Job job, Map<Integer, @Nullable String> parameters, Cancellation cancellation, boolean dryRun)
            throws SQLException {
        return exclusively(null, () -> jobs.run(job, parameters, cancellation, dryRun));
    }

    /** The statements that a job without parameters would run. */
    public String explain(Job job) throws SQLException {
        return exclusively(null, () -> jobs.explain(job));
    }

    /** See {@link SharedTimestamp#take}. */
    public Map<String, LocalDateTime> sharedTimestamp(List<String> objects) throws SQLException {
        return exclusively(null, () -> jobs.sharedTimestamp(objects));
    }

    /** A rewriter that reads all definitions afresh; absent on an engine that has no dialect. */
    public Optional<Rewriter> freshRewriter() throws SQLException {
        return product.dialect().map(dialect -> catalog.freshRewriter(dialect, real));
    }

    /**
     * What would be sent, as {@code driver} puts it. Tools go on to run that, so a call stays a call, and a query is
     * known again and planned by the tables of that moment.
     */
    public String nativeSql(String sql, NativeSql driver) throws SQLException {
        if ((prefilter(sql) & StatementPrefilter.VIRTUAL) == 0) {
            return driver.of(sql);
        }
        Rewritten rewritten = plan(sql).rewritten();
        if (rewritten.job() != null) {
            return sql;
        }
        String sent = driver.of(rewritten.sql());
        if (!rewritten.expansions().isEmpty() && !rewritten.movesParameters()) {
            origins.remember(sent, origins.original(sql));
        }
        return sent;
    }

    /** The real driver's {@code nativeSQL}. */
    @FunctionalInterface
    public interface NativeSql {
        String of(String sql) throws SQLException;
    }

    /** The database may be about to change, or tables to come or go, which changes more than a fingerprint shows: what discovery finds, for one. */
    public void forget() {
        database.beforeSwitch();
        catalog.dropPlans();
        schemaChanged = true;
    }

    /** A batch is run or cleared. */
    public void batchEnded() {
        switchInBatch = false;
        if (schemaChanged) {
            catalog.dropPlans();
        }
    }

    /** A transaction's end may undo what made us forget. */
    public void transactionEnded() {
        if (schemaChanged) {
            catalog.dropPlans();
            schemaChanged = false;
        }
    }

    /** Switches ahead of the text that does so too, so that its plan finds the tables. Gives the offset after that. */
    private int runLeadingSwitches(String sql) throws SQLException {
        int end = planner.statements(sql).map(Statements::endOfLeadingSwitches).orElse(0);
        if (end == 0 || (prefilter(sql.substring(end)) & StatementPrefilter.VIRTUAL) == 0) {
            return 0;
        }
        forget();
        try (Statement statement = watched.connection().createStatement()) {
            statement.execute(sql.substring(0, end));
        }
        return end;
    }

    private synchronized <T> T exclusively(@Nullable Statement statement, WatchedConnection.Work<T> work)
            throws SQLException {
        try {
            return watched.onBehalfOf(statement, work);
        } catch (DlproxyException refusal) {
            throw refusal.toSqlException();
        }
    }
}
