package io.dlproxy.runtime.execute;

import io.dlproxy.catalog.ErrorCode;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One timeout, and one way to cancel, for all the statements that a piece of work runs. */
public final class Cancellation {
    private final long start = System.nanoTime();
    private final int timeout;
    private volatile boolean cancelled;
    private volatile @Nullable Statement running;

    /** A timeout of 0 is none. */
    public Cancellation(int timeoutSeconds) {
        this.timeout = timeoutSeconds;
    }

    /** What remains of the timeout, rounded up, or 0 for none. Fails once the work is to stop. */
    public int secondsLeft() throws SQLException {
        long left = timeout - TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
        if (cancelled || (timeout > 0 && left <= 0)) {
            throw ErrorCode.CANCELLED.exception("the statement was cancelled or timed out before its end.");
        }
        return (int) Math.max(left, 0);
    }

    /** Puts a statement under the timeout and within reach of {@link #cancel}, or closes it if the work is to stop. */
    public <S extends Statement> S watch(S statement) throws SQLException {
        running = statement;
        try {
            statement.setQueryTimeout(secondsLeft());
        } catch (SQLException stopped) {
            statement.close();
            throw stopped;
        }
        return statement;
    }

    /** Stops the statement that is running, and all later ones. Any thread may call it, and it takes no lock. */
    public void cancel() throws SQLException {
        cancelled = true;
        Statement statement = running;
        if (statement != null && !statement.isClosed()) {
            statement.cancel();
        }
    }
}
