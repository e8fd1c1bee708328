package io.dlproxy.rewriter.scan;

import io.dlproxy.catalog.Names;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that one level's statement declares, each with the mentions that a write to it would reach. */
final class Aliases {
    private final @Nullable Aliases outer;
    private final WriteTargets inside = new WriteTargets(null);
    private final Map<String, WriteTargets> names = new HashMap<>();
    private @Nullable String writeTarget;

    Aliases(@Nullable Aliases outer) {
        this.outer = outer;
    }

    void declare(@Nullable String name, WriteTargets behind) {
        if (!behind.isEmpty()) {
            inside.add(behind);
            if (name != null) {
                names.put(Names.fold(name), behind);
            }
        }
    }

    /** Takes over a level that stands as a table. If it is only a join in brackets, its names hold here too. */
    void declare(@Nullable String name, Aliases inner, boolean isJoin) {
        if (isJoin) {
            names.putAll(inner.names);
        }
        declare(name, inner.inside);
    }

    WriteTargets find(String name) {
        String folded = Names.fold(name);
        for (Aliases level = this; level != null; level = level.outer) {
            WriteTargets found = level.names.get(folded);
            if (found != null) {
                return found;
            }
        }
        return new WriteTargets(null);
    }

    /** The name may be declared later in the statement, so it is followed only by {@link #markWritten}. */
    void writesTo(String name) {
        writeTarget = name;
    }

    void markWritten() {
        if (writeTarget != null) {
            find(writeTarget).markWritten();
            writeTarget = null;
        }
    }

    void endStatement() {
        markWritten();
        names.clear();
    }
}
