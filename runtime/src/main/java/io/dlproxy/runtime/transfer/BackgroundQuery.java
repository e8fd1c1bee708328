package io.dlproxy.runtime.transfer;

import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.runtime.execute.SqlExecutor;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Reads another server's result on a thread of its own. Closing it stops the query, if that still runs. */
final class BackgroundQuery implements AutoCloseable {
    static final int FETCH_SIZE = 20_000;

    private final SqlExecutor server;
    private final Statement statement;
    private final FutureTask<Boolean> reading;
    private final Thread thread;

    @FunctionalInterface
    interface RowsReader {
        void read(ResultSet rows) throws SQLException, IOException;
    }

    BackgroundQuery(SqlExecutor server, String query, RowsReader reader) throws SQLException {
        Statement own = server.connection().createStatement();
        own.setFetchSize(FETCH_SIZE);
        this.server = server;
        this.statement = own;
        this.reading = new FutureTask<>(() -> {
            reader.read(own.executeQuery(query));
            return true;
        });
        this.thread = new Thread(reading, "dlproxy-source-keys");
        thread.setDaemon(true);
        thread.start();
    }

    /** Waits until all rows are read, or the load is to stop. */
    void await() throws SQLException, IOException {
        while (true) {
            try {
                reading.get(50, TimeUnit.MILLISECONDS);
                return;
            } catch (TimeoutException stillReading) {
                server.cancellation().secondsLeft();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof IOException noRoom) {
                    throw noRoom;
                }
                throw e.getCause() instanceof SQLException error
                        ? server.translated(error)
                        : new SQLException(e.getCause());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw ErrorCode.CANCELLED.exception("the load was interrupted before its end.", e);
            }
        }
    }

    @Override
    public void close() throws SQLException {
        try (statement) {
            if (reading.cancel(true)) {
                stop();
            }
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Cancelling frees the server, and aborting frees a reader whose server no longer answers. */
    private void stop() {
        try {
            try {
                statement.cancel();
            } finally {
                server.connection().abort(Runnable::run);
            }
        } catch (SQLException closedOrEmbedded) {
            // The failure that led here is the one to report.
        }
    }
}
