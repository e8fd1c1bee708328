package io.dlproxy.runtime.session;

import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.runtime.support.Reflective;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The connection on which definitions are read: under the timeout of the caller's statement, and cancelled with it. */
final class WatchedConnection {
    private final Connection real;
    private volatile @Nullable Watch watch;

    WatchedConnection(Connection real) {
        this.real = real;
    }

    @FunctionalInterface
    interface Work<T> {
        T run() throws SQLException;
    }

    private static final class Watch {
        final long start = System.nanoTime();
        final Statement owner;
        final int timeout;
        volatile boolean cancelled;
        volatile @Nullable Statement running;

        Watch(Statement owner) throws SQLException {
            this.owner = owner;
            this.timeout = owner.getQueryTimeout();
        }
    }

    Connection connection() {
        return Reflective.proxy(Connection.class, (proxy, method, arguments) -> {
            Watch current = watch;
            int seconds = secondsLeft();
            Object result = Reflective.call(real, method, arguments);
            if (current != null && result instanceof Statement statement) {
                statement.setQueryTimeout(seconds);
                current.running = statement;
            }
            return result;
        });
    }

    /** Does the work on behalf of a statement, if there is one yet. It is for one thread at a time. */
    <T> T serve(@Nullable Statement owner, Work<T> work) throws SQLException {
        watch = owner == null ? null : new Watch(owner);
        try {
            T result = work.run();
            secondsLeft();
            return result;
        } finally {
            watch = null;
        }
    }

    /** What remains of the timeout, rounded up, or 0 for none. Fails once the statement is to stop. */
    int secondsLeft() throws SQLException {
        Watch current = watch;
        if (current == null) {
            return 0;
        }
        long left = current.timeout - TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - current.start);
        if (current.cancelled || (current.timeout > 0 && left <= 0)) {
            throw ErrorCode.CANCELLED.exception("the statement was cancelled or timed out while it was being planned.");
        }
        return (int) Math.max(left, 0);
    }

    /** It takes no lock. */
    @SuppressWarnings("ReferenceEquality")
    void cancel(Statement owner) throws SQLException {
        Watch current = watch;
        if (current != null && current.owner == owner) {
            current.cancelled = true;
            Statement running = current.running;
            if (running != null && !running.isClosed()) {
                running.cancel();
            }
        }
    }
}
