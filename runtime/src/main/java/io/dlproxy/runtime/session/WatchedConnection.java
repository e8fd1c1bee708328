package io.dlproxy.runtime.session;

import io.dlproxy.runtime.execute.Cancellation;
import io.dlproxy.runtime.support.Reflective;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** The connection on which definitions are read: under the timeout of the caller's statement, and cancelled with it. */
final class WatchedConnection {
    private final Connection real;
    private volatile @Nullable Watch watch;

    private record Watch(@Nullable Statement owner, Cancellation cancellation) {}

    @FunctionalInterface
    interface Work<T> {
        T run() throws SQLException;
    }

    WatchedConnection(Connection real) {
        this.real = real;
    }

    Connection connection() {
        return Reflective.proxy(Connection.class, (proxy, method, arguments) -> {
            Watch current = watch;
            if (current == null) {
                return Reflective.call(real, method, arguments);
            }
            current.cancellation.secondsLeft();
            Object result = Reflective.call(real, method, arguments);
            return result instanceof Statement statement ? current.cancellation.watch(statement) : result;
        });
    }

    /** Does the work on behalf of a statement, if there is one yet. It is for one thread at a time. */
    <T> T onBehalfOf(@Nullable Statement owner, Work<T> work) throws SQLException {
        return owner == null ? work.run() : run(new Watch(owner, new Cancellation(owner.getQueryTimeout())), work);
    }

    <T> T under(Cancellation cancellation, Work<T> work) throws SQLException {
        return run(new Watch(null, cancellation), work);
    }

    private <T> T run(Watch current, Work<T> work) throws SQLException {
        watch = current;
        try {
            T result = work.run();
            current.cancellation.secondsLeft();
            return result;
        } finally {
            watch = null;
        }
    }

    /** It takes no lock. */
    @SuppressWarnings("ReferenceEquality")
    void cancel(Statement owner) throws SQLException {
        Watch current = watch;
        if (current != null && current.owner == owner) {
            current.cancellation.cancel();
        }
    }
}
