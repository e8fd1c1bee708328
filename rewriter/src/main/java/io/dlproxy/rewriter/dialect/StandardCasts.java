package io.dlproxy.rewriter.dialect;

import static io.dlproxy.rewriter.algebra.Exprs.predicate;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.algebra.Expr;
import java.util.Optional;

/** The casts that PostgreSQL and the engines modelled on it share. */
public abstract class StandardCasts implements Casts {
    protected final StandardStrings strings;

    protected StandardCasts(StandardStrings strings) {
        this.strings = strings;
    }

    @Override
    public Optional<Expr> castsInUtc(ColumnType type) {
        return strings.nestsInstants(type)
                ? Optional.of(predicate("current_setting('TimeZone') IN ('UTC', 'Etc/UTC', 'GMT')"))
                : Optional.empty();
    }
}
