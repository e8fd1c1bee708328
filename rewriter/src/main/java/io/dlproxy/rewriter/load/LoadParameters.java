package io.dlproxy.rewriter.load;

import io.dlproxy.rewriter.signature.Parameter;

/** The options that procedures take. {@link Options} holds their values. */
public final class LoadParameters {
    public static final Parameter FORCE = Parameter.optional("force", Parameter.Type.BOOLEAN);
    public static final Parameter AT = Parameter.optional("at", Parameter.Type.TRANSACTION_TIME);
    public static final Parameter AUDIT_TRAIL_ID = Parameter.optional("audit_trail_id", Parameter.Type.INTEGER);

    /** The timestamp that the loads of one run share. It is in no signature, as only the Java API sets it. */
    public static final Parameter RUN_AT = Parameter.optional("run_at", Parameter.Type.TRANSACTION_TIME);

    /** The id that the loads of one run share in the log. It too is in no signature. */
    public static final Parameter RUN_ID = Parameter.optional("run_id", Parameter.Type.TEXT);

    /** A key, as one argument for each of its parts, without their names. */
    public static final Parameter KEY = Parameter.required("key", Parameter.Type.TEXT);

    private LoadParameters() {}
}
