package io.dlproxy.cli.check;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.rewriter.dialect.ErrorTranslator;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** What a check has found, each finding once and in the order found. */
public final class Findings {
    private final Set<Finding> all = new LinkedHashSet<>();

    public enum Severity {
        ERROR,
        WARNING
    }

    /** The message starts with the file and line that it is about. */
    public record Finding(Severity severity, String message) {}

    /** A part of a check, which throws what it finds. */
    @FunctionalInterface
    public interface Attempt {
        void run() throws SQLException;
    }

    public List<Finding> all() {
        return List.copyOf(all);
    }

    public long count(Severity severity) {
        return all.stream().filter(finding -> finding.severity == severity).count();
    }

    public void add(Severity severity, DlproxyException finding) {
        all.add(new Finding(severity, String.valueOf(finding.getMessage())));
    }

    /** Runs an attempt, and tells whether it passed. {@code place} gives its place to a failure that names none. */
    public boolean passes(Severity severity, Function<String, DlproxyException> place, Attempt attempt) {
        try {
            attempt.run();
            return true;
        } catch (DlproxyException refusal) {
            String message = String.valueOf(refusal.getMessage());
            add(severity, message.matches("(?s)[^\\n]*?:\\d+: .*") ? refusal : place.apply(message));
        } catch (SQLException error) {
            add(
                    severity,
                    place.apply(ErrorTranslator.messageOf(error).replaceFirst("^" + DlproxyException.PREFIX, "")));
        }
        return false;
    }
}
