package io.dlproxy.rewriter.rule;

import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.Conventions;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.plan.Changes;
import io.dlproxy.rewriter.plan.Changeset;
import io.dlproxy.rewriter.plan.Delta;
import io.dlproxy.rewriter.plan.DeltaPlans;
import io.dlproxy.rewriter.plan.LatestRow;
import io.dlproxy.rewriter.plan.PlanBuilder;
import io.dlproxy.rewriter.plan.PsaScan;
import io.dlproxy.rewriter.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds changes and deletes in one full join, where the source's key is unique and all latest rows come cheaply. */
final class DeltaByFullJoin extends OperatorRule<Delta> {
    DeltaByFullJoin() {
        super(Delta.class);
    }

    @Override
    Optional<Rel> plan(Delta delta, List<Input> inputs, Trace trace) {
        PlanBuilder planner = delta.planner();
        Extract extract = delta.extract();
        // The user's own SQL for a checksum must stand by itself.
        if (delta.part() != Delta.Part.ALL
                || !new LatestRowCosts(planner.dialect, extract.psa(), inputs.get(1))
                        .cheapest(true)
                        .joinsWhole()
                || !planner.isUnique(extract, List.of())
                || extract.psa().object().conventions().checksumRecipe() instanceof Conventions.Recipe.OwnSql) {
            return Optional.empty();
        }
        trace.note("found changes and deletes in one full join, as the source's key is unique");
        return Optional.of(fullJoin(planner, extract, new DeltaPlans(delta, inputs), inputs.get(1)));
    }

    private static Rel fullJoin(PlanBuilder planner, Extract extract, DeltaPlans plans, Input psa) {
        TableScan source = plans.source();
        Field present = Field.of("present", number(1));
        LatestRow.Rows latest = LatestRow.of(planner, extract.psa(), psa);
        PsaScan stored = latest.stored();
        Expr gone = isNull(present);
        Expr isNew = isNull(stored.key().get(0));
        List<Value> delivered = planner.converted(extract.pairs(), source);
        List<Field> kept = PlanBuilder.stored(delivered, stored.row);
        Rel rows = source.rel()
                .with(present)
                .as("src")
                .fullJoin(latest.live().as("latest"), eq(stored.key(), planner.sourceKey(extract.key(), source)))
                .where(or(gone, isNew, plans.differs(source, stored)))
                .with(Rel.concat(Value.fields(delivered), kept))
                .as("delta")
                .where(planner.guards.refuseNullKey(extract.table(), Changes.key(extract, delivered), not(gone)));
        List<Field> technical = Value.fields(plans.technical(source, delivered, isNew));
        List<Field> ofUpsert = Rel.concat(Value.fields(delivered), technical);
        List<Field> ofDelete = Rel.concat(kept, plans.technicalOfDelete(stored.row));
        List<Field> values = IntStream.range(0, ofUpsert.size())
                .mapToObj(i -> Field.of(ofUpsert.get(i).name(), when(gone, ofDelete.get(i), ofUpsert.get(i))))
                .toList();
        Expr kind = when(gone, number(Changeset.DELETED), isNew, number(Changeset.NEW), number(Changeset.CHANGED));
        return rows.with(Rel.concat(technical, ofDelete))
                .as("described")
                .select(Rel.concat(values, List.of(Field.of(Changeset.KIND, kind))));
    }
}
