package io.dlproxy.runtime;

import io.dlproxy.rewriter.procedure.Procedure;
import java.time.Duration;

/**
 * What a procedure did. A key that returns counts as new, and a cleared flag as changed.
 *
 * @param object the object or entity, as the catalog spells it
 */
public record LoadResult(
        Procedure procedure, String object, long newRows, long changedRows, long deletedRows, Duration elapsed) {}
