package io.dlproxy.driver.wrap;

import io.dlproxy.rewriter.scan.StatementPrefilter;
import io.dlproxy.runtime.statement.ReplannedStatement;
import java.lang.reflect.Proxy;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A statement that was rewritten when it was prepared. Each run of one that may change the schema makes the session forget. */
abstract class PreparedWrapper extends StatementWrapper implements PreparedStatement {
    final PreparedStatement prepared;
    private final boolean mayChangeSchema;

    PreparedWrapper(PreparedStatement prepared, ConnectionWrapper connection, int flags) {
        super(prepared, connection);
        this.prepared = prepared;
        this.mayChangeSchema = (flags & StatementPrefilter.MAY_CHANGE_SCHEMA) != 0;
    }

    static native PreparedWrapper of(PreparedStatement prepared, ConnectionWrapper connection, int flags);

    private PreparedStatement running() {
        if (mayChangeSchema) {
            connection.session.forget();
        }
        return prepared;
    }

    @Override
    final SQLException translated(SQLException error) {
        return prepared instanceof Proxy && Proxy.getInvocationHandler(prepared) instanceof ReplannedStatement planned
                ? planned.translated(error)
                : error;
    }

    @Override
    final Statement endingBatch() {
        return running();
    }

    @Override
    public boolean execute() throws SQLException {
        return running().execute();
    }

    @Override
    public @Nullable ResultSet executeQuery() throws SQLException {
        return wrap(running().executeQuery());
    }

    @Override
    public int executeUpdate() throws SQLException {
        return running().executeUpdate();
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        return running().executeLargeUpdate();
    }
}
