package io.dlproxy.tck.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Polls a condition, and fails the test if it does not come to hold. */
public final class Await {
    public interface Condition<E extends Exception> {
        boolean holds() throws E;
    }

    private Await() {}

    public static <E extends Exception> void until(String what, Condition<E> condition) throws E {
        until(what, Duration.ofMinutes(1), condition);
    }

    static <E extends Exception> void until(String what, Duration limit, Condition<E> condition) throws E {
        long start = System.nanoTime();
        while (!condition.holds()) {
            assertThat(Duration.ofNanos(System.nanoTime() - start))
                    .as("waiting for %s", what)
                    .isLessThan(limit);
            LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
        }
    }
}
