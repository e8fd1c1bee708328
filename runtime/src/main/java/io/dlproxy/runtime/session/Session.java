package io.dlproxy.runtime.session;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.rewriter.OldNames;
import io.dlproxy.rewriter.Rewriter;
import io.dlproxy.rewriter.Rewritten;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.lexer.Tokens;
import io.dlproxy.rewriter.load.Script;
import io.dlproxy.rewriter.scan.Call;
import io.dlproxy.rewriter.scan.StatementPrefilter;
import io.dlproxy.rewriter.scan.Statements;
import io.dlproxy.runtime.load.Runner;
import io.dlproxy.runtime.support.JdbcMetadata;
import io.dlproxy.runtime.support.Log;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What one connection knows of its catalog and tables. Nothing of it is shared between connections, which may differ
 * in server, database and login; and nothing is read before a statement needs it.
 */
public final class Session {
    /** Edits to the catalog are promised to show within 10 seconds. */
    private static final long MAX_AGE = TimeUnit.SECONDS.toNanos(8);

    private final Connection real;
    private final WatchedConnection watched;
    private final @Nullable String catalogFile;
    private final boolean servesAllDatabases;
    private volatile @Nullable String ownDatabase;
    private volatile @Nullable Snapshot snapshot;

    private volatile boolean unsettled;
    private volatile @Nullable String product;

    /** Whether a statement that waits in a batch switches the search path. */
    private volatile boolean switchInBatch;

    /** The caller's texts, by what {@link #nativeSql} made of them, for as long as somebody holds that. */
    private volatile @Nullable Map<String, String> originals;

    private Session(Connection real, @Nullable String catalogFile, boolean servesAllDatabases) {
        this.real = real;
        this.watched = new WatchedConnection(real);
        this.catalogFile = catalogFile;
        this.servesAllDatabases = servesAllDatabases;
    }

    /** For a connection that was given its catalog, whose old names so belong to the database that it starts on. */
    public static Session ofDriver(Connection real, @Nullable String catalogFile) {
        return new Session(real, catalogFile, false);
    }

    /** For any connection of the JVM, to whichever database. */
    public static Session ofAgent(Connection real, @Nullable String catalogFile) {
        return new Session(real, catalogFile, true);
    }

    /** The catalog as of one moment, and the tables as they were read since. */
    private static final class Snapshot {
        final long taken = System.nanoTime();
        final CatalogLoader source;
        private final StatementPrefilter prefilter;
        private final @Nullable String[] plain = new String[64];
        volatile @Nullable PlanCache plans;

        Snapshot(CatalogLoader source) {
            this.source = source;
            this.prefilter = source.oldNames().prefilter();
        }

        /** Programs send the same few strings again and again, and a plain one need not be read twice. */
        @SuppressWarnings("ReferenceEquality")
        int prefilter(String sql) {
            int slot = sql.length() % plain.length;
            int flags = plain[slot] == sql ? 0 : prefilter.at(sql);
            if (flags == 0 && sql.length() < 4096) {
                plain[slot] = sql;
            }
            return flags;
        }
    }

    private Snapshot snapshot() {
        Snapshot known = snapshot;
        return known != null && System.nanoTime() - known.taken < MAX_AGE ? known : refresh();
    }

    private Snapshot refresh() {
        Snapshot fresh = new Snapshot(new CatalogLoader(real, catalogFile));
        snapshot = fresh;
        return fresh;
    }

    /** What {@link StatementPrefilter} says of a statement; a null is the real driver's to refuse. */
    public int prefilter(@Nullable String sql) {
        if (sql == null) {
            return 0;
        }
        int flags = catalogFile == null
                ? OldNames.NONE.prefilter().at(sql)
                : snapshot().prefilter(sql);
        Map<String, String> known = originals;
        return known != null && known.containsKey(sql) ? flags | StatementPrefilter.VIRTUAL : flags;
    }

    /** What to do for a text that a statement is about to run, given its {@link #prefilter}; null if it goes on as it is. */
    public @Nullable Rewritten translate(String sql, int flags, Statement statement) throws SQLException {
        Rewritten rewritten = null;
        if ((flags & StatementPrefilter.VIRTUAL) != 0) {
            rewritten = serve(statement, () -> {
                String text = original(sql);
                return currentPlan(
                                text,
                                (flags & StatementPrefilter.MAY_CHANGE_SCHEMA) == 0 ? 0 : runLeadingSwitches(text))
                        .rewritten();
            });
        }
        if ((flags & StatementPrefilter.MAY_CHANGE_SCHEMA) != 0) {
            forget();
        }
        return rewritten;
    }

    /** The same for a text that is added to a batch, and so runs after we know not what. */
    public @Nullable Rewritten translateBatched(String sql, int flags, Statement statement) throws SQLException {
        Rewritten rewritten = (flags & StatementPrefilter.VIRTUAL) == 0
                ? null
                : serve(statement, () -> {
                    String text = original(sql);
                    Plan alone = currentPlan(text, 0);
                    if (switchInBatch) {
                        refuseUndecidedOldName(text, alone);
                    }
                    if (alone.rewritten().expansions().isEmpty()) {
                        return alone.rewritten();
                    }
                    Rewritten guarded =
                            cachedPlan(Statements.UNKNOWN_EFFECT + text).rewritten();
                    return guarded.withSql(guarded.sql().substring(Statements.UNKNOWN_EFFECT.length()));
                });
        if ((flags & StatementPrefilter.MAY_CHANGE_SCHEMA) != 0) {
            forget();
            switchInBatch |=
                    statements(sql).filter(all -> all.nextSwitch(0) >= 0).isPresent();
        }
        return rewritten;
    }

    /** A batch is run or cleared. */
    public void batchEnded() {
        switchInBatch = false;
        if (unsettled) {
            dropTables();
        }
    }

    /** The plan for a text, by the tables as they are now. */
    public Plan plan(String sql) throws SQLException {
        return serve(null, () -> currentPlan(original(sql), 0));
    }

    /** A prepared statement's plan if it still holds, and else a new one. */
    public Plan replan(String sql, Plan plan, Statement statement) throws SQLException {
        return serve(statement, () -> holds(plan) ? plan : currentPlan(original(sql), 0));
    }

    /** A statement's error, with our message and code if a plan of ours made the database raise it. */
    public SQLException translate(SQLException error, @Nullable Rewritten statement) {
        String known = product;
        return known == null || statement == null || statement.expansions().isEmpty()
                ? error
                : Dialect.of(known)
                        .map(dialect -> dialect.errorTranslator().translate(error))
                        .orElse(error);
    }

    /** Stops the planning for a statement. It takes no lock. */
    public void cancel(Statement statement) throws SQLException {
        watched.cancel(statement);
    }

    private synchronized <T> T serve(@Nullable Statement statement, WatchedConnection.Work<T> work)
            throws SQLException {
        try {
            return watched.serve(statement, work);
        } catch (DlproxyException refusal) {
            throw refusal.toSqlException();
        }
    }

    /** The statements up to the offset {@code done} have had their effect. */
    private Plan currentPlan(String sql, int done) throws SQLException {
        long start = System.nanoTime();
        Plan plan;
        try {
            boolean cached = snapshot().plans != null;
            plan = cachedPlan(sql);
            if (cached && !holds(plan)) {
                dropTables();
                plan = cachedPlan(sql);
            }
        } catch (DlproxyException perhapsMendedSince) {
            refresh();
            plan = cachedPlan(sql);
        }
        if (plan.dependsOnTables() && (prefilter(sql) & StatementPrefilter.MAY_CHANGE_SCHEMA) != 0) {
            int next = statements(sql).orElseThrow().nextSwitch(done);
            refuseUndecidedOldName(next < 0 ? "" : sql.substring(next), plan);
        }
        Log.rewrote(plan.rewritten(), start);
        return plan;
    }

    private Plan cachedPlan(String sql) throws SQLException {
        Snapshot known = snapshot();
        PlanCache plans = known.plans;
        if (plans == null) {
            Optional<Dialect> dialect = dialect();
            if (dialect.isEmpty()) {
                Rewriter.refuseVirtual(sql, requireNonNull(product));
                return new Plan(Rewritten.unchanged(sql), null);
            }
            Connection connection = watched.connection();
            plans = new PlanCache(dialect.get(), connection, freshSource(connection));
            known.plans = plans;
        }
        return plans.of(sql);
    }

    private boolean holds(Plan plan) throws SQLException {
        return plan.fingerprint == null || plan.fingerprint.holds(dialect().orElseThrow(), watched.connection());
    }

    /** Switches ahead of the text that does so too, so that its plan finds the tables. Gives the offset after that. */
    private int runLeadingSwitches(String sql) throws SQLException {
        int end = statements(sql).map(Statements::endOfLeadingSwitches).orElse(0);
        if (end == 0 || (prefilter(sql.substring(end)) & StatementPrefilter.VIRTUAL) == 0) {
            return 0;
        }
        forget();
        try (Statement statement = watched.connection().createStatement()) {
            statement.execute(sql.substring(0, end));
        }
        return end;
    }

    /** A name that means a real table now may be an old name after a switch, and no guard could tell. */
    private void refuseUndecidedOldName(String afterSwitch, Plan plan) {
        boolean mayHaveOldName =
                (prefilter(afterSwitch) & ~OldNames.NONE.prefilter().at(afterSwitch) & StatementPrefilter.VIRTUAL) != 0;
        if (mayHaveOldName
                && plan.dependsOnTables()
                && plan.rewritten().expansions().isEmpty()) {
            throw DlproxyException.ofStatement(
                    "a table here could be one of the catalog's `views:` once the database or search"
                            + " path has been switched. Send the switch first, on its own.");
        }
    }

    private Optional<Statements> statements(String sql) throws SQLException {
        return dialect().map(dialect -> new Statements(new Tokens(sql, dialect.lexicon())));
    }

    private Optional<Dialect> dialect() throws SQLException {
        if (product == null) {
            product = real.getMetaData().getDatabaseProductName();
        }
        return Dialect.of(product);
    }

    /** A rewriter that reads all definitions afresh; absent on an engine that has no dialect. */
    public Optional<Rewriter> freshRewriter() throws SQLException {
        return freshRewriter(real);
    }

    private Optional<Rewriter> freshRewriter(Connection on) throws SQLException {
        Dialect dialect = dialect().orElse(null);
        return dialect == null
                ? Optional.empty()
                : Optional.of(new Rewriter(dialect, JdbcMetadata.definitions(dialect, on), freshSource(on)));
    }

    private CatalogLoader freshSource(Connection on) {
        return snapshot().source.afresh(on, this::ownDatabase);
    }

    private @Nullable String ownDatabase() throws SQLException {
        if (lacksOwnDatabase()) {
            ownDatabase = real.getCatalog();
        }
        return ownDatabase;
    }

    private boolean lacksOwnDatabase() {
        return ownDatabase == null && catalogFile != null && !servesAllDatabases;
    }

    /** Asking may cost a query and begin a transaction, so it waits until the answer could change. */
    private void noteOwnDatabase() {
        try {
            if (lacksOwnDatabase()
                    && dialect().filter(Dialect::switchesDatabase).isPresent()) {
                ownDatabase = real.getCatalog();
            }
        } catch (SQLException closedOrAborted) {
            // Such a connection cannot switch either, and the caller may be about to roll it back.
        }
    }

    /** Runs a procedure for a statement. {@code starting} gets its runner first, to be able to cancel it. */
    public synchronized Runner.Outcome call(
            Call call, Map<Integer, @Nullable String> parameters, Statement statement, Consumer<Runner> starting)
            throws SQLException {
        long start = System.nanoTime();
        String object = "?";
        String outcome = "failed";
        try {
            Rewriter rewriter = freshRewriter(watched.connection()).orElseThrow();
            Script script = serve(statement, () -> rewriter.plan(call, parameters));
            int timeout = statement.getQueryTimeout();
            int left = timeout - (int) TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
            object = script.object();
            Runner runner =
                    new Runner(real, rewriter.dialect(), rewriter.catalog(), timeout == 0 ? 0 : Math.max(left, 1));
            starting.accept(runner);
            Runner.Outcome done = runner.run(script);
            outcome = "wrote " + done.rows() + " rows";
            return done;
        } catch (DlproxyException refusal) {
            throw refusal.toSqlException();
        } finally {
            Log.called(call.procedure(), object, outcome, start);
        }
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
        if (rewritten.call() != null) {
            return sql;
        }
        String sent = driver.of(rewritten.sql());
        if (!rewritten.expansions().isEmpty() && !rewritten.movesParameters()) {
            remember(sent, original(sql));
        }
        return sent;
    }

    /** The real driver's {@code nativeSQL}. */
    @FunctionalInterface
    public interface NativeSql {
        String of(String sql) throws SQLException;
    }

    private synchronized void remember(String sent, String sql) {
        Map<String, String> known = originals;
        if (known == null) {
            known = Collections.synchronizedMap(new WeakHashMap<>());
            originals = known;
        }
        known.remove(sent); // the entry is to live as long as this copy of the text
        known.put(sent, sql);
    }

    private String original(String sql) {
        Map<String, String> known = originals;
        return known == null ? sql : known.getOrDefault(sql, sql);
    }

    /** The steps of a call that has no parameters. */
    public Optional<Script> steps(String sql) throws SQLException {
        Rewritten rewritten = plan(sql).rewritten();
        Call call = rewritten.call();
        return call == null || rewritten.parameterCount() > 0
                ? Optional.empty()
                : Optional.of(serve(null, () -> freshRewriter().orElseThrow().plan(call, Map.of())));
    }

    /** The database may be about to change, or tables to come or go, which changes more than a fingerprint shows: what discovery finds, for one. */
    public void forget() {
        noteOwnDatabase();
        dropTables();
        unsettled = true;
    }

    /** A transaction's end may undo what made us forget. */
    public void transactionEnded() {
        if (unsettled) {
            dropTables();
            unsettled = false;
        }
    }

    private void dropTables() {
        Snapshot known = snapshot;
        if (known != null) {
            known.plans = null;
        }
    }
}
