package io.dlproxy.tck.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Await;
import io.dlproxy.tck.harness.Rows;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;

/** Tables that a piece of work changes, and that can be put back to try it again. */
interface Fixture {
    /** A connection that takes no part in the work. */
    Connection watcher();

    /** What the work changes, in a form that is the same each time. */
    List<String> state() throws SQLException;

    void reset() throws SQLException;

    /** No reader thread and no file of keys; on PostgreSQL, which shows them, no lock, temporary table or transaction. */
    default void expectNothingLeft() throws Exception {
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("dlproxy"));
        for (File open : Objects.requireNonNullElse(new File("/proc/self/fd").listFiles(), new File[0])) {
            assertThat(target(open.toPath())).doesNotContain("dlproxy-keys");
        }
        if (watcher().getMetaData().getDatabaseProductName().equals("PostgreSQL")) {
            awaitCount(
                    0,
                    "SELECT (SELECT COUNT(*) FROM pg_locks WHERE locktype = 'advisory') + (SELECT COUNT(*) FROM pg_class WHERE relpersistence = 't')"
                            + " + (SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database() AND state LIKE 'idle in%')");
        }
    }

    private static String target(Path descriptor) {
        try {
            return Files.readSymbolicLink(descriptor).toString();
        } catch (IOException closedSince) {
            return "";
        }
    }

    default void awaitCount(int count, String query) throws Exception {
        Await.until(query, () -> Rows.of(watcher(), query).equals(List.of(String.valueOf(count))));
    }
}
