package io.dlproxy.runtime.session;

import io.dlproxy.rewriter.Rewritten;
import org.jspecify.annotations.Nullable;

/** A rewrite, which is right while its fingerprint holds. It has none if it asked the database nothing. */
public final class Plan {
    private final Rewritten rewritten;
    final @Nullable Fingerprint fingerprint;

    Plan(Rewritten rewritten, @Nullable Fingerprint fingerprint) {
        this.rewritten = rewritten;
        this.fingerprint = fingerprint;
    }

    public Rewritten rewritten() {
        return rewritten;
    }

    public boolean dependsOnTables() {
        return fingerprint != null;
    }
}
