package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.coalesce;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.le;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.or;

import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Operator;
import io.dlproxy.rewriter.algebra.OperatorNode;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.value.Conversion;
import io.dlproxy.rewriter.value.Value;
import java.util.List;

/**
 * The stored rows that an incoming one can follow: for each incoming key, those from the last before its first on. Its
 * inputs are the incoming rows and the PSA, and its columns are the PSA's.
 *
 * @param moment how the timestamp that orders them is compared
 */
public record Neighbours(PlanBuilder planner, Extract extract, Conversion moment) implements Operator {
    /** Each incoming key, with its first moment. */
    public record Firsts(Rel rel, List<Field> key, Field moment) {}

    PsaScan rows() {
        Psa psa = extract.psa();
        List<Input> inputs = List.of(Input.of(planner.read(extract, "src")), Input.of(planner.read(psa)));
        return new PsaScan(
                planner, psa, TableScan.of(psa.table().columns(), fields -> OperatorNode.of(this, inputs, fields)));
    }

    public Firsts firsts(List<Input> inputs) {
        TableScan incoming = planner.read(extract, inputs.get(0));
        List<Field> key = Value.fields(planner.converted(extract.key(), incoming));
        Field first = Field.of("first_moment", moment.ofSource(incoming.get(moment.source())));
        return new Firsts(incoming.rel().groupBy(key, List.of(), List.of(first)).as("firsts"), key, first);
    }

    /** A fresh reading of the PSA. */
    public PsaScan stored(List<Input> inputs) {
        return new PsaScan(planner, extract.psa(), inputs.get(1).read());
    }

    @Override
    public Rel plain(List<Input> inputs) {
        Firsts firsts = firsts(inputs);
        PsaScan stored = stored(inputs);
        PsaScan other = stored(inputs);
        Field own = stored.row.get(moment.stored());
        Field others = other.row.get(moment.stored());
        Expr sameKey = eq(stored.key(), firsts.key);
        Rel preceded = firsts.rel.leftJoin(
                other.row.rel(), eq(other.key(), firsts.key), lt(moment.ofStored(others), firsts.moment));
        // As a plain comparison in the join, the floor is tested before a row's values are fetched.
        Field floor = Field.of("floor", coalesce(moment.ofStored(others), firsts.moment));
        Rel rows = moment.stored().nullable()
                ? stored.row
                        .rel()
                        .join(preceded.groupBy(firsts.key, others).as("floors"), sameKey)
                        .where(or(isNull(others), le(others, own)))
                : stored.row
                        .rel()
                        .join(
                                preceded.groupBy(firsts.key, floor).as("floors"),
                                sameKey,
                                le(floor, moment.ofStored(own)));
        return rows.select(stored.columns());
    }

    @Override
    public List<Integer> key() {
        return PsaScan.keyPositions(extract.psa());
    }

    @Override
    public List<? extends Expr> keyOf(int input, TableScan rows) {
        return input == 0
                ? planner.sourceKey(extract, rows)
                : rows.get(extract.psa().key());
    }

    @Override
    public String describe() {
        return "Neighbours";
    }
}
