package io.dlproxy.rewriter.plan;

import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.value.Value;
import java.util.List;

/**
 * Rows that change a PSA.
 *
 * @param values one for each of the PSA's columns that the rows fill, named as that column is
 * @param kind {@link #NEW}, {@link #CHANGED} or {@link #DELETED}
 */
public record Changeset(Rel rel, List<Value> values, Field kind) {
    public static final String KIND = "dlproxy_kind";

    public static final int NEW = 0;
    public static final int CHANGED = 1;
    public static final int DELETED = 2;

    /** A row that changes nothing, and is there only for its key's mark. */
    public static final int REPEATED = 3;

    /** Projects {@code rows} to the values, which it must have or be able to compute. */
    static Changeset of(Rel rows, List<Value> values, Expr kind) {
        return of(rows, values, kind, List.of());
    }

    /** The same, with {@code more} fields after the kind. */
    static Changeset of(Rel rows, List<Value> values, Expr kind, List<Field> more) {
        Field kindField = Field.of(KIND, kind);
        return new Changeset(
                rows.select(Rel.concat(Value.fields(values), List.of(kindField), more)), values, kindField);
    }

    /** As users see it. */
    public Rel view() {
        return rel.select(Value.fields(values));
    }
}
