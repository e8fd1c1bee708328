package io.dlproxy.driver.wrap;

import io.dlproxy.rewriter.Rewritten;
import io.dlproxy.rewriter.scan.Call;
import io.dlproxy.runtime.load.Runner;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rewrites what is executed. */
abstract class StatementWrapper extends Forwarding implements Statement {
    final Statement real;
    final ConnectionWrapper connection;

    /** What runs, or null for plain SQL. Of a batch, a text that reads a virtual object. */
    private @Nullable Rewritten running;

    private @Nullable ResultSetWrapper results;
    private volatile @Nullable Calls calls;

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
        return connection.session.translate(error, running);
    }

    /** The text to send. A procedure runs here, and leaves the query for its result. */
    private String translate(String sql) throws SQLException {
        Rewritten rewritten = rewritten(sql);
        if (rewritten == null) {
            return sql;
        }
        return rewritten.call() == null
                ? rewritten.sql()
                : call(rewritten.call()).query();
    }

    /** Null if the text goes on as it is. A closed statement is the real driver's to refuse. */
    private @Nullable Rewritten rewritten(String sql) throws SQLException {
        int flags = connection.session.prefilter(sql);
        running = flags == 0 || real.isClosed() ? null : connection.session.translate(sql, flags, real);
        return running;
    }

    private Runner.Outcome call(Call call) throws SQLException {
        Calls own = new Calls(connection.session, real);
        calls = own;
        return own.run(call, Map.of());
    }

    @FunctionalInterface
    private interface Update {
        long run(String sql) throws SQLException;
    }

    /** A procedure's count is that of all the rows that it wrote. */
    private long update(String sql, Update update) throws SQLException {
        Rewritten rewritten = rewritten(sql);
        if (rewritten == null) {
            return update.run(sql);
        }
        if (rewritten.call() != null) {
            return call(rewritten.call()).rows();
        }
        try {
            return update.run(rewritten.sql());
        } catch (SQLException error) {
            throw translated(error);
        }
    }

    static int narrow(long count) {
        return (int) Math.min(count, Integer.MAX_VALUE);
    }

    @Override
    public void cancel() throws SQLException {
        Calls own = calls;
        if (own != null) {
            own.cancel();
        }
        connection.session.cancel(real);
        real.cancel();
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        int flags = connection.session.prefilter(sql);
        Rewritten rewritten =
                flags == 0 || real.isClosed() ? null : connection.session.translateBatched(sql, flags, real);
        if (rewritten != null && rewritten.call() != null) {
            throw PreparedCall.unsupported("addBatch");
        }
        if (rewritten != null && !rewritten.expansions().isEmpty()) {
            running = rewritten;
        }
        real.addBatch(rewritten == null ? sql : rewritten.sql());
    }

    /** The real statement, whose batch is about to be run or cleared. */
    Statement endingBatch() {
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
        try {
            return wrap(real.executeQuery(translate(sql)));
        } catch (SQLException error) {
            throw translated(error);
        }
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        try {
            return real.execute(translate(sql));
        } catch (SQLException error) {
            throw translated(error);
        }
    }

    @Override
    public boolean execute(String sql, int autoGeneratedKeys) throws SQLException {
        try {
            return real.execute(translate(sql), autoGeneratedKeys);
        } catch (SQLException error) {
            throw translated(error);
        }
    }

    @Override
    public boolean execute(String sql, int[] columnIndexes) throws SQLException {
        try {
            return real.execute(translate(sql), columnIndexes);
        } catch (SQLException error) {
            throw translated(error);
        }
    }

    @Override
    public boolean execute(String sql, String[] columnNames) throws SQLException {
        try {
            return real.execute(translate(sql), columnNames);
        } catch (SQLException error) {
            throw translated(error);
        }
    }

    @Override
    public boolean getMoreResults() throws SQLException {
        try {
            return real.getMoreResults();
        } catch (SQLException error) {
            throw translated(error);
        }
    }

    @Override
    public boolean getMoreResults(int current) throws SQLException {
        try {
            return real.getMoreResults(current);
        } catch (SQLException error) {
            throw translated(error);
        }
    }

    @Override
    public int executeUpdate(String sql) throws SQLException {
        return narrow(update(sql, text -> real.executeUpdate(text)));
    }

    @Override
    public int executeUpdate(String sql, int autoGeneratedKeys) throws SQLException {
        return narrow(update(sql, text -> real.executeUpdate(text, autoGeneratedKeys)));
    }

    @Override
    public int executeUpdate(String sql, int[] columnIndexes) throws SQLException {
        return narrow(update(sql, text -> real.executeUpdate(text, columnIndexes)));
    }

    @Override
    public int executeUpdate(String sql, String[] columnNames) throws SQLException {
        return narrow(update(sql, text -> real.executeUpdate(text, columnNames)));
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        return update(sql, text -> real.executeLargeUpdate(text));
    }

    @Override
    public long executeLargeUpdate(String sql, int autoGeneratedKeys) throws SQLException {
        return update(sql, text -> real.executeLargeUpdate(text, autoGeneratedKeys));
    }

    @Override
    public long executeLargeUpdate(String sql, int[] columnIndexes) throws SQLException {
        return update(sql, text -> real.executeLargeUpdate(text, columnIndexes));
    }

    @Override
    public long executeLargeUpdate(String sql, String[] columnNames) throws SQLException {
        return update(sql, text -> real.executeLargeUpdate(text, columnNames));
    }
}
