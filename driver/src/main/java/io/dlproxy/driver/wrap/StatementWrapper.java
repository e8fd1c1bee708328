package io.dlproxy.driver.wrap;

import io.dlproxy.rewriter.Rewritten;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rewrites what is executed. */
abstract class StatementWrapper extends Forwarding implements Statement {
    final Statement real;
    final ConnectionWrapper connection;

    /** What runs, or null for plain SQL. Of a batch, a text that reads a virtual object. */
    private @Nullable Rewritten running;

    private @Nullable ResultSetWrapper results;

    /** Stands in for the real statement if the last text was a job. */
    private volatile @Nullable PreparedStatement job;

    StatementWrapper(Statement real, ConnectionWrapper connection) {
        this.real = real;
        this.connection = connection;
    }

    static native StatementWrapper of(Statement real, ConnectionWrapper connection);

    @Override
    final Statement real() {
        return real;
    }

    /** The same result gets the same wrapper. */
    final @Nullable ResultSet wrap(@Nullable ResultSet rows) {
        if (rows == null) {
            return null;
        }
        if (results == null || results.real != rows) {
            results = ResultSetWrapper.of(rows, connection, this);
        }
        return results;
    }

    final @Nullable Connection wrap(@Nullable Connection owner) {
        return owner == null ? null : connection;
    }

    SQLException translated(SQLException error) {
        return connection.session.translateError(error, running);
    }

    @FunctionalInterface
    private interface Execution<A, R> {
        R run(A argument) throws SQLException;
    }

    /** Runs the rewritten text on the real statement, or a job on its stand-in. A closed statement is the real driver's to refuse. */
    private <R> R run(String sql, Execution<String, R> ofText, Execution<PreparedStatement, R> ofJob)
            throws SQLException {
        endJob();
        int flags = connection.session.prefilter(sql);
        Rewritten rewritten = flags == 0 || real.isClosed() ? null : connection.session.translate(sql, flags, real);
        running = rewritten;
        if (rewritten != null && rewritten.job() != null) {
            return ofJob.run(beginJob(rewritten));
        }
        try {
            return ofText.run(rewritten == null ? sql : rewritten.sql());
        } catch (SQLException error) {
            throw translated(error);
        }
    }

    /** Like any execution, it closes the previous result. */
    private PreparedStatement beginJob(Rewritten rewritten) throws SQLException {
        if (results != null) {
            results.close();
        }
        PreparedStatement standIn = JobStatement.of(PreparedStatement.class, connection.session, real, rewritten);
        job = standIn;
        return standIn;
    }

    private void endJob() throws SQLException {
        PreparedStatement ended = job;
        if (ended != null) {
            job = null;
            ended.getMoreResults(); // closes its result
        }
    }

    /** The statement that has the results of the last execution. */
    private Statement current() {
        return Objects.requireNonNullElse(job, real);
    }

    @Override
    public void cancel() throws SQLException {
        connection.session.cancel(real);
        current().cancel();
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        int flags = connection.session.prefilter(sql);
        Rewritten rewritten =
                flags == 0 || real.isClosed() ? null : connection.session.translateBatched(sql, flags, real);
        if (rewritten != null && rewritten.job() != null) {
            throw JobStatement.unsupported("addBatch");
        }
        if (rewritten != null && !rewritten.expansions().isEmpty()) {
            running = rewritten;
        }
        real.addBatch(rewritten == null ? sql : rewritten.sql());
    }

    /** The real statement, whose batch is about to be run or cleared. */
    Statement endingBatch() throws SQLException {
        endJob();
        connection.session.batchEnded();
        return real;
    }

    @Override
    public int[] executeBatch() throws SQLException {
        try {
            return endingBatch().executeBatch();
        } catch (SQLException error) {
            throw translated(error);
        }
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        try {
            return endingBatch().executeLargeBatch();
        } catch (SQLException error) {
            throw translated(error);
        }
    }

    @Override
    public void clearBatch() throws SQLException {
        endingBatch().clearBatch();
    }

    @Override
    public @Nullable ResultSet executeQuery(String sql) throws SQLException {
        return wrap(run(sql, real::executeQuery, PreparedStatement::executeQuery));
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        return run(sql, text -> real.execute(text), PreparedStatement::execute);
    }

    @Override
    public boolean execute(String sql, int autoGeneratedKeys) throws SQLException {
        return run(sql, text -> real.execute(text, autoGeneratedKeys), PreparedStatement::execute);
    }

    @Override
    public boolean execute(String sql, int[] columnIndexes) throws SQLException {
        return run(sql, text -> real.execute(text, columnIndexes), PreparedStatement::execute);
    }

    @Override
    public boolean execute(String sql, String[] columnNames) throws SQLException {
        return run(sql, text -> real.execute(text, columnNames), PreparedStatement::execute);
    }

    @Override
    public @Nullable ResultSet getResultSet() throws SQLException {
        return wrap(current().getResultSet());
    }

    @Override
    public int getUpdateCount() throws SQLException {
        return current().getUpdateCount();
    }

    @Override
    public long getLargeUpdateCount() throws SQLException {
        return current().getLargeUpdateCount();
    }

    @Override
    public boolean getMoreResults() throws SQLException {
        try {
            return current().getMoreResults();
        } catch (SQLException error) {
            throw translated(error);
        }
    }

    @Override
    public boolean getMoreResults(int handling) throws SQLException {
        try {
            return current().getMoreResults(handling);
        } catch (SQLException error) {
            throw translated(error);
        }
    }

    @Override
    public int executeUpdate(String sql) throws SQLException {
        return run(sql, text -> real.executeUpdate(text), PreparedStatement::executeUpdate);
    }

    @Override
    public int executeUpdate(String sql, int autoGeneratedKeys) throws SQLException {
        return run(sql, text -> real.executeUpdate(text, autoGeneratedKeys), PreparedStatement::executeUpdate);
    }

    @Override
    public int executeUpdate(String sql, int[] columnIndexes) throws SQLException {
        return run(sql, text -> real.executeUpdate(text, columnIndexes), PreparedStatement::executeUpdate);
    }

    @Override
    public int executeUpdate(String sql, String[] columnNames) throws SQLException {
        return run(sql, text -> real.executeUpdate(text, columnNames), PreparedStatement::executeUpdate);
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        return run(sql, text -> real.executeLargeUpdate(text), PreparedStatement::executeLargeUpdate);
    }

    @Override
    public long executeLargeUpdate(String sql, int autoGeneratedKeys) throws SQLException {
        return run(
                sql, text -> real.executeLargeUpdate(text, autoGeneratedKeys), PreparedStatement::executeLargeUpdate);
    }

    @Override
    public long executeLargeUpdate(String sql, int[] columnIndexes) throws SQLException {
        return run(sql, text -> real.executeLargeUpdate(text, columnIndexes), PreparedStatement::executeLargeUpdate);
    }

    @Override
    public long executeLargeUpdate(String sql, String[] columnNames) throws SQLException {
        return run(sql, text -> real.executeLargeUpdate(text, columnNames), PreparedStatement::executeLargeUpdate);
    }
}
