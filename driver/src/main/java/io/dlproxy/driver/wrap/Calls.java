package io.dlproxy.driver.wrap;

import io.dlproxy.rewriter.scan.Call;
import io.dlproxy.runtime.load.Runner;
import io.dlproxy.runtime.session.Session;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The procedures that one statement runs. Cancelling it must not stop those of the connection's other statements. */
final class Calls {
    private final Session session;
    private final Statement real;
    private volatile boolean cancelled;
    private volatile @Nullable Runner load;

    Calls(Session session, Statement real) {
        this.session = session;
        this.real = real;
    }

    Runner.Outcome run(Call call, Map<Integer, @Nullable String> parameters) throws SQLException {
        cancelled = false;
        try {
            return session.call(call, parameters, real, runner -> {
                load = runner;
                if (cancelled) { // while it was being planned
                    runner.stopBeforeNextStep();
                }
            });
        } finally {
            load = null;
        }
    }

    /** It takes no lock. */
    void cancel() throws SQLException {
        cancelled = true;
        session.cancel(real);
        Runner runner = load;
        if (runner != null) {
            runner.cancel();
        }
    }
}
