package io.dlproxy.rewriter.scan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The mentions that a write to one name would reach. It links to other names' and copies none, as many may share them. */
final class WriteTargets {
    private final @Nullable TableReference mention;
    private final List<WriteTargets> parts = new ArrayList<>();
    private boolean written;

    WriteTargets(@Nullable TableReference mention) {
        this.mention = mention;
    }

    void add(WriteTargets part) {
        parts.add(part);
    }

    boolean isEmpty() {
        return mention == null && parts.isEmpty();
    }

    void markWritten() {
        for (Deque<WriteTargets> left = new ArrayDeque<>(List.of(this)); !left.isEmpty(); ) {
            WriteTargets next = left.pop();
            if (!next.written) {
                next.written = true;
                left.addAll(next.parts);
                if (next.mention != null) {
                    next.mention.markWritten();
                }
            }
        }
    }
}
