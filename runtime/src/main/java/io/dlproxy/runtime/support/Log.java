package io.dlproxy.runtime.support;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.rewriter.Rewritten;
import java.util.Locale;
import java.util.logging.Level;
import java.util.logging.Logger;

/** One line for each rewrite and each load, at level FINE. No statement's text is logged, as it may hold secrets. */
public final class Log {
    private static final Logger LOGGER = Logger.getLogger("io.dlproxy");

    private Log() {}

    public static void rewrote(Rewritten rewritten, long startNanos) {
        if (LOGGER.isLoggable(Level.FINE) && !rewritten.expansions().isEmpty()) {
            line(
                    "rewrote "
                            + rewritten.expansions().stream()
                                    .map(expansion -> expansion.invocation().toString())
                                    .collect(joining(", ")),
                    startNanos);
        }
    }

    public static void called(String job, String object, String outcome, long startNanos) {
        line(job + "(" + object + ") " + outcome, startNanos);
    }

    /** A mistake in the catalog that stopped nothing. */
    public static void passedOver(DlproxyException refusal) {
        line("passed over " + refusal.getMessage());
    }

    private static void line(String text, long startNanos) {
        line(String.format(Locale.ROOT, "%s in %.3f ms", text, (System.nanoTime() - startNanos) / 1e6));
    }

    private static void line(String text) {
        LOGGER.fine(() -> text.replaceAll("\\p{Cc}", " "));
    }
}
