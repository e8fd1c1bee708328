package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.coalesce;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.string;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.lexer.Moments;
import io.dlproxy.rewriter.signature.Parameter;
import io.dlproxy.rewriter.value.Timestamps;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A call's options, as expressions.
 *
 * @param byClock whether the load takes its timestamp from the clock, and not from {@code at}
 * @param runAt what the clock showed when the run began that this load is part of
 * @param auditTrailId its text for a column, or NULL if none is given
 * @param key the key that the procedure is given
 */
public record Options(
        Expr forced,
        Expr byClock,
        @Nullable Moment at,
        @Nullable Moment runAt,
        Function<Column, Expr> auditTrailId,
        @Nullable String runId,
        List<KeyPart> key) {
    public record KeyPart(Expr value, ColumnType type) {}

    /** A moment, once it is known in which clock it is wanted. */
    public interface Moment extends Function<Timestamps, Expr> {}

    /** The options of a stored procedure, given its SQL for each. */
    public static Options ofVariables(Dialect dialect, Function<Parameter, String> variable, List<KeyPart> key) {
        Expr at = sql(variable.apply(LoadParameters.AT));
        return new Options(
                eq(coalesce(cast(sql(variable.apply(LoadParameters.FORCE)), "int"), number(0)), number(1)),
                isNull(at),
                timestamps -> timestamps.scalars().dateTimes().moment(at, timestamps.clock(), false),
                null,
                column -> cast(
                        sql(variable.apply(LoadParameters.AUDIT_TRAIL_ID)),
                        dialect.ddl().text(4000).declaration()),
                null,
                key);
    }

    /** The options of a call, given its text for each. */
    public static Options of(Function<Parameter, @Nullable String> given, List<KeyPart> key) {
        String force = Names.fold(Objects.requireNonNullElse(given.apply(LoadParameters.FORCE), "false"));
        if (!Set.of("true", "false", "1", "0").contains(force)) {
            throw DlproxyException.ofStatement("force cannot be '" + force + "'. Give true or false, or 1 or 0.");
        }
        String audit = given.apply(LoadParameters.AUDIT_TRAIL_ID);
        Moment at = moment(given.apply(LoadParameters.AT));
        return new Options(
                force.equals("true") || force.equals("1") ? Exprs.TRUE : Exprs.FALSE,
                at == null ? Exprs.TRUE : Exprs.FALSE,
                at,
                moment(given.apply(LoadParameters.RUN_AT)),
                column -> audit == null ? Exprs.NULL : auditTrailId(audit, column),
                given.apply(LoadParameters.RUN_ID),
                key);
    }

    private static @Nullable Moment moment(@Nullable String text) {
        if (text == null) {
            return null;
        }
        String canonical = Moments.canonical(text);
        return clock -> clock.literal(canonical);
    }

    private static Expr auditTrailId(String text, Column column) {
        if (column.type().kind().isNumber() && !text.strip().matches("[-+]?\\d+(\\.\\d*)?([eE][-+]?\\d+)?")) {
            throw DlproxyException.ofStatement("audit_trail_id cannot be '" + text + "', as " + column.name()
                    + " is of type " + column.type().declaration() + ". Give a number.");
        }
        return string(text);
    }
}
