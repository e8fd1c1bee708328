package io.dlproxy.runtime.execute;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.rewriter.dialect.Dialect;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Runs a load's SQL on a real connection, with statements of its own, which no row limit of the caller's reaches. */
public record SqlExecutor(Connection connection, Dialect dialect, Cancellation cancellation) {
    /** For undoing a load, which neither a timeout nor a cancel may cut short. */
    public SqlExecutor uncancellable() {
        return new SqlExecutor(connection, dialect, new Cancellation(0));
    }

    /** Refuses the load if the query gives a row, which holds the reason. */
    public void check(String query) throws SQLException {
        for (String problem : firstRow(query)) {
            throw DlproxyException.ofRaised(problem).toSqlException();
        }
    }

    /** Empty if there is none. */
    public List<String> firstRow(String query) throws SQLException {
        Statement statement = createStatement();
        try (statement;
                ResultSet rows = statement.executeQuery(query)) {
            List<String> values = new ArrayList<>();
            int count = rows.next() ? rows.getMetaData().getColumnCount() : 0;
            for (int i = 1; i <= count; i++) {
                values.add(String.valueOf(rows.getString(i)));
            }
            return values;
        } catch (SQLException error) {
            throw translated(error);
        }
    }

    public void execute(List<String> statements) throws SQLException {
        for (String sql : statements) {
            execute(sql);
        }
    }

    /** Reads all results, as an error can hide behind the first, and returns the number of rows written. */
    public long execute(String sql) throws SQLException {
        Statement statement = createStatement();
        try (statement) {
            long rows = 0;
            for (boolean result = statement.execute(sql); ; result = statement.getMoreResults()) {
                int count = result ? 0 : statement.getUpdateCount();
                if (count < 0) {
                    return rows;
                }
                rows += count;
            }
        } catch (SQLException error) {
            throw translated(error);
        }
    }

    public Statement createStatement() throws SQLException {
        return cancellation.watch(connection.createStatement());
    }

    public PreparedStatement prepare(String sql) throws SQLException {
        return cancellation.watch(connection.prepareStatement(sql));
    }

    public SQLException translated(SQLException error) {
        return dialect.errorTranslator().translateInLoad(error);
    }
}
