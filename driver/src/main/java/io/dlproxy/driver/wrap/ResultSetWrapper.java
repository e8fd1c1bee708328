package io.dlproxy.driver.wrap;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Keeps the real statement from escaping. Reading a row adds one call and allocates nothing. */
abstract class ResultSetWrapper extends Forwarding implements ResultSet {
    final ResultSet real;
    private final ConnectionWrapper connection;
    private @Nullable Statement statement;

    ResultSetWrapper(ResultSet real, ConnectionWrapper connection, @Nullable Statement statement) {
        this.real = real;
        this.connection = connection;
        this.statement = statement;
    }

    /** {@code statement} is null for a result that the caller ran no statement for. */
    static native ResultSetWrapper of(ResultSet real, ConnectionWrapper connection, @Nullable Statement statement);

    @Override
    final ResultSet real() {
        return real;
    }

    final @Nullable Statement wrap(@Nullable Statement owner) {
        if (owner != null && statement == null) {
            statement = connection.wrap(owner);
        }
        return owner == null ? null : statement;
    }

    /** A check inside a query may fail after the first rows have arrived. */
    @Override
    public boolean next() throws SQLException {
        try {
            return real.next();
        } catch (SQLException error) {
            throw statement instanceof StatementWrapper owner ? owner.translated(error) : error;
        }
    }

    /** A column may hold a cursor. */
    final @Nullable Object wrap(@Nullable Object value) {
        boolean common = value instanceof String || value instanceof Number; // far quicker to test than an interface
        return !common && value instanceof ResultSet cursor ? of(cursor, connection, null) : value;
    }
}
