package io.dlproxy.rewriter.dialect;

import org.jspecify.annotations.Nullable;

/** A statement that a step comes to on one engine. */
public sealed interface Command {
    String sql();

    /** Changes nothing that stays. */
    record Execute(String sql) implements Command {}

    /**
     * Changes rows that stay.
     *
     * @param onlyIf a query that must give a row for it to run, which only an engine without stored procedures may use
     */
    record Write(String sql, @Nullable String onlyIf) implements Command {
        public Write(String sql) {
            this(sql, null);
        }
    }

    /**
     * Changes session settings that no rollback undoes, though a stored procedure's end does.
     *
     * @param restoreQuery gives the statement that undoes it, or no row if the settings are so already
     */
    record Configure(String sql, String restoreQuery) implements Command {}
}
