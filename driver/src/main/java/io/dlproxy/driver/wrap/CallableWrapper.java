package io.dlproxy.driver.wrap;

import java.sql.CallableStatement;
import java.sql.ResultSet;
import org.jspecify.annotations.Nullable;

/** A prepared call, whose output parameters may be cursors. */
abstract class CallableWrapper extends PreparedWrapper implements CallableStatement {
    final CallableStatement callable;

    CallableWrapper(CallableStatement callable, ConnectionWrapper connection, int flags) {
        super(callable, connection, flags);
        this.callable = callable;
    }

    static native CallableWrapper of(CallableStatement callable, ConnectionWrapper connection, int flags);

    final @Nullable Object wrap(@Nullable Object value) {
        return value instanceof ResultSet cursor ? wrap(cursor) : value;
    }
}
