package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.isNotNull;
import static io.dlproxy.rewriter.algebra.Exprs.ne;

import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.plan.PlanBuilder;
import io.dlproxy.rewriter.plan.PsaScan;
import io.dlproxy.rewriter.value.Checksum;
import io.dlproxy.rewriter.value.Value;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A PSA's live rows, each with the checksum that it stores and the one that the recipe gives its values. None if
 * storing changes how a value is spelled, as then the two differ under any recipe.
 */
public record StoredChecksums(Rel rel, TableScan row, Field kept, Field computed) {
    /** {@code sample} picks the rows before any is hashed. */
    public static StoredChecksums of(
            PlanBuilder planner, Extract extract, Checksum checksum, UnaryOperator<Rel> sample) {
        PsaScan stored = new PsaScan(planner, extract.psa());
        Field kept = stored.row.get(checksum.column());
        List<Value> business = extract.pairs().stream()
                .map(planner::conversion)
                .map(conversion -> new Value(
                        Field.of(conversion.stored().name(), conversion.ofStored(stored.row.get(conversion.stored()))),
                        conversion))
                .toList();
        List<Field> raw = checksum.rawInputs().stream()
                .flatMap(column -> extract.pairs().stream()
                        .filter(pair -> pair.source().equals(column))
                        .limit(1))
                .map(pair -> Field.of(pair.source().name(), asDelivered(stored.row.get(pair.stored()), pair)))
                .toList();
        Field computed = checksum.value(raw, business).field();
        boolean reproducible =
                business.stream().allMatch(value -> value.conversion().keepsText());
        Rel rows = sample.apply(stored.row
                        .rel()
                        .where(isNotNull(kept), stored.isLive(), reproducible ? Exprs.TRUE : Exprs.FALSE))
                .as("sample")
                .with(Rel.concat(Value.fields(business), raw))
                .as("converted")
                .with(computed)
                .as("hashed");
        return new StoredChecksums(rows, stored.row, kept, computed);
    }

    /** A stored value back in the source's type, whose text a recipe may hash. */
    private static Expr asDelivered(Field value, Extract.Pair pair) {
        ColumnType source = pair.source().type();
        ColumnType stored = pair.stored().type();
        boolean alike = source.declaration().equals(stored.declaration())
                || (source.kind() == ColumnType.Kind.TEXT && stored.kind() == ColumnType.Kind.TEXT);
        return alike ? value : cast(value, source.declaration());
    }

    public Expr differ() {
        return ne(kept, computed);
    }
}
