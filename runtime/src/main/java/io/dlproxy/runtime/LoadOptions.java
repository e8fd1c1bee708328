package io.dlproxy.runtime;

import io.dlproxy.rewriter.lexer.Argument;
import io.dlproxy.rewriter.load.LoadParameters;
import io.dlproxy.rewriter.signature.Parameter;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.Map;

/** The options of a procedure. It is immutable: start from {@link #DEFAULT}, and each method gives a copy. */
public final class LoadOptions {
    public static final LoadOptions DEFAULT = new LoadOptions(Map.of(), 0, false);

    final Map<Parameter, Argument> arguments;
    final int timeoutSeconds;
    final boolean dryRun;

    private LoadOptions(Map<Parameter, Argument> arguments, int timeoutSeconds, boolean dryRun) {
        this.arguments = arguments;
        this.timeoutSeconds = timeoutSeconds;
        this.dryRun = dryRun;
    }

    /** Allows a mass delete, or erasing landing rows that never reached the PSA. */
    public LoadOptions withForce() {
        return with(LoadParameters.FORCE, true);
    }

    /** The inscription timestamp, in the object's clock. */
    public LoadOptions withAt(LocalDateTime moment) {
        return with(LoadParameters.AT, moment);
    }

    /** The inscription timestamp, which is converted into the object's clock. */
    public LoadOptions withAt(Instant moment) {
        return with(LoadParameters.AT, moment);
    }

    /** The value for that column, where the rows bring none. */
    public LoadOptions withAuditTrailId(long id) {
        return with(LoadParameters.AUDIT_TRAIL_ID, id);
    }

    /** The same, for a column of text or UUIDs. */
    public LoadOptions withAuditTrailId(String id) {
        return with(LoadParameters.AUDIT_TRAIL_ID, id);
    }

    /** Stops and undoes a load that takes longer. It is rounded up to whole seconds, and zero is no limit. */
    public LoadOptions withTimeout(Duration timeout) {
        if (timeout.isNegative()) {
            throw new IllegalArgumentException("a timeout cannot be negative: " + timeout);
        }
        long seconds = Math.min(timeout.toSeconds(), Integer.MAX_VALUE - 1) + Integer.signum(timeout.toNanosPart());
        return new LoadOptions(arguments, (int) seconds, dryRun);
    }

    /** Runs the load and rolls it back, so its counts and errors are the real ones. It needs auto-commit. */
    public LoadOptions withDryRun() {
        return new LoadOptions(arguments, timeoutSeconds, true);
    }

    LoadOptions with(Parameter option, Object value) {
        Map<Parameter, Argument> more = new HashMap<>(arguments);
        more.put(option, new Argument.Literal(value.toString()));
        return new LoadOptions(Map.copyOf(more), timeoutSeconds, dryRun);
    }
}
