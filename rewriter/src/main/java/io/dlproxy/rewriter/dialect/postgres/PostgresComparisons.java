package io.dlproxy.rewriter.dialect.postgres;

import static io.dlproxy.catalog.table.ColumnType.UNBOUNDED;
import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.dialect.StandardComparisons;
import io.dlproxy.rewriter.lexer.Operand;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

final class PostgresComparisons extends StandardComparisons {

    PostgresComparisons() {
        super(new PostgresStrings());
    }

    /** PostgreSQL takes 1.0 for equal to 1.00, and 0 to -0, so their scale and sign are compared too. */
    @Override
    public Expr anyDiffers(List<Compared> pairs) {
        return super.anyDiffers(pairs.stream()
                .flatMap(pair -> Stream.concat(
                        Stream.of(pair),
                        scaleOrSign(pair.type()).stream()
                                .map(of -> new Compared(
                                        of.apply(pair.left()), of.apply(pair.right()), ColumnType.INT, false, true))))
                .toList());
    }

    /** What tells apart values of the type that are equal. */
    private static Optional<UnaryOperator<Expr>> scaleOrSign(ColumnType type) {
        if (type.hasOwnScale()) {
            return Optional.of(number -> sql("scale(", number, ")"));
        }
        return type.kind() == Kind.FLOAT
                ? Optional.of(number -> when(Exprs.eq(number, Exprs.number(0)), cast(number, "text"), Exprs.NULL))
                : Optional.empty();
    }

    /**
     * PostgreSQL deforms the whole tuple for each LAG, so one LAG of a ROW is faster. Record comparison is null-safe.
     */
    @Override
    public List<Operand> packedForLag(List<Operand> operands) {
        List<Expr> values = operands.stream()
                .flatMap(operand -> Stream.concat(
                        Stream.of(unpadded(operand.value(), operand.padded())),
                        scaleOrSign(operand.type()).map(of -> of.apply(operand.value())).stream()))
                .toList();
        ColumnType row = new ColumnType(Kind.OTHER, "record", "record", UNBOUNDED, 0, null);
        return values.size() < 2
                ? operands
                : List.of(new Operand(sql("ROW(", Exprs.separated(", ", values), ")"), "row", row, false));
    }
}
