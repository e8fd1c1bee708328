package io.dlproxy.rewriter.dialect;

import static io.dlproxy.rewriter.algebra.Exprs.cast;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import java.util.Optional;

/** An engine's casts. */
public interface Casts {

    /** A cast between related types that the value is known to survive. */
    default Expr exactCast(Expr value, ColumnType from, ColumnType to) {
        boolean truthAsNumber = from.kind() == Kind.BOOLEAN && to.kind().isNumber();
        return cast(truthAsNumber ? cast(value, "int") : value, to.declaration());
    }

    /** A cast between any types that gives NULL instead of an error. It may still truncate or round. */
    Expr tryCast(Expr value, ColumnType from, ColumnType to);

    /** For a list, range or struct of timestamps with a zone, the condition under which its casts read them in UTC. */
    default Optional<Expr> castsInUtc(ColumnType type) {
        return Optional.empty();
    }
}
