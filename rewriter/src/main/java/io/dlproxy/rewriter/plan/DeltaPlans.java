package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.flag;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.value.Checksum;
import io.dlproxy.rewriter.value.Indicator;
import io.dlproxy.rewriter.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The parts that the plans of a {@link Delta} are made of. */
public final class DeltaPlans {
    private final Delta delta;
    private final PlanBuilder planner;
    private final Extract extract;
    private final Psa psa;
    private final Optional<Checksum> checksum;
    private final List<Input> inputs;

    /** Joins each source row to the latest row of its key, or to NULLs. */
    @FunctionalInterface
    public interface Matcher {
        LatestRow.Rows match(Rel source, List<Expr> key);
    }

    /** Source rows, and whether each one's key is new. */
    private record Changed(Rel rel, TableScan source, Field isNew) {}

    public DeltaPlans(Delta delta, List<Input> inputs) {
        this.delta = delta;
        this.planner = delta.planner();
        this.extract = delta.extract();
        this.psa = extract.psa();
        this.checksum = Checksum.of(planner.scalars, extract);
        this.inputs = inputs;
    }

    /** A fresh reading of the source. */
    public TableScan source() {
        return planner.read(extract, inputs.get(0));
    }

    /** The values of a row of the delta. */
    List<Value> values() {
        TableScan source = source();
        List<Value> business = planner.converted(extract.pairs(), source);
        return Rel.concat(business, technical(source, business, Exprs.TRUE));
    }

    /** One pass over the source for new and changed rows, and one over the PSA for deletes. */
    public Rel twoPasses(Matcher matcher) {
        if (delta.part() == Delta.Part.DELETES) {
            Rel deletes = deletes();
            // A source row without its key could be any of them.
            return planner.guards
                    .nullKey(extract.table(), extract.key())
                    .map(deletes::whereNotExists)
                    .orElse(deletes);
        }
        Changed changed = changed(matcher);
        Changeset upserts = upserts(planner.isUnique(extract, List.of()) ? checked(changed) : deduplicated(changed));
        if (delta.part() == Delta.Part.UPSERTS) {
            return upserts.rel();
        }
        Rel all = upserts.rel().unionAll(deletes()).as("delta");
        Window byKey = new Window(
                Value.fields(Changes.key(extract, upserts.values())), List.of(Order.by(upserts.kind(), false)));
        return delta.oneRowPerKey() ? all.whereFirst(byKey.rowNumber()).select(all.fields()) : all;
    }

    private Changed changed(Matcher matcher) {
        TableScan source = source();
        LatestRow.Rows latest = matcher.match(source.rel(), planner.sourceKey(extract.key(), source));
        PsaScan stored = latest.stored();
        Expr isNew = or(isNull(stored.key().get(0)), eq(stored.state(), Indicator.DELETED));
        Field newFlag = Field.of("is_new", flag(isNew));
        return new Changed(
                latest.rel()
                        .where(Exprs.seldom(or(isNew, differs(source, stored))))
                        .with(newFlag),
                source,
                newFlag);
    }

    public Expr differs(TableScan source, PsaScan stored) {
        return planner.scalars
                .comparisons()
                .anyDiffers(extract.compared().stream()
                        .filter(this::canDiffer)
                        .map(planner::conversion)
                        .map(column -> column.compare(
                                column.comparable(column.ofSource(source.get(column.source()))),
                                column.comparable(column.ofStored(stored.row.get(column.stored())))))
                        .toList());
    }

    private boolean canDiffer(Extract.Pair pair) {
        return !psa.key().contains(pair.stored()) || planner.conversion(pair).equalKeysMayDiffer();
    }

    /** With a unique key, only NULLs are left to refuse. */
    private Changed checked(Changed changed) {
        List<Value> key = planner.converted(extract.key(), changed.source);
        if (key.stream().noneMatch(part -> part.conversion().source().nullable())) {
            return changed;
        }
        Rel rel = changed.rel
                .as("changed")
                .with(Value.fields(key))
                .where(planner.guards.refuseNullKey(extract.table(), key, Exprs.TRUE));
        return new Changed(rel, changed.source, changed.isNew);
    }

    private Changed deduplicated(Changed changed) {
        List<Value> key = planner.converted(extract.key(), changed.source);
        TableScan source = source();
        List<Value> values = planner.converted(
                Rel.concat(extract.pairs(), extract.compared()).stream()
                        .distinct()
                        .toList(),
                source);
        Rel keys = changed.rel.as("changed").groupBy(Value.fields(key), changed.isNew);
        return new Changed(
                planner.guards.onlyRows(
                        keys,
                        key,
                        extract.table(),
                        extract.key(),
                        source,
                        values,
                        ", or list the columns that tell them apart in `key:`"),
                source,
                changed.isNew);
    }

    private Changeset upserts(Changed changed) {
        List<Value> business = planner.converted(extract.pairs(), changed.source);
        Rel rows = changed.rel.with(Value.fields(business)).as("upserts");
        Expr isNew = eq(changed.isNew, number(1));
        Rel prepared = checksum.map(sum -> sum.prepare(rows, changed.source.get(sum.rawInputs())))
                .orElse(rows);
        return Changeset.of(
                prepared,
                Rel.concat(business, technical(changed.source, business, isNew)),
                when(isNew, number(Changeset.NEW), number(Changeset.CHANGED)));
    }

    /** A source row's indicator, and its checksum if the PSA has one. */
    public List<Value> technical(TableScan source, List<Value> business, Expr isNew) {
        return Stream.concat(
                        Stream.of(planner.computed(psa.indicator(), Indicator.ofUpsert(psa, isNew))),
                        checksum.map(sum -> sum.value(source.get(sum.rawInputs()), business)).stream())
                .toList();
    }

    /** The same for a delete that follows this row. */
    public List<Field> technicalOfDelete(TableScan row) {
        return Stream.concat(
                        Stream.of(Field.of(psa.indicator().name(), Indicator.ofDelete(psa))),
                        checksum.map(sum -> row.get(sum.column())).stream())
                .toList();
    }

    private Rel deletes() {
        LatestRow.Rows missing = LatestRow.absentFrom(
                planner,
                new LatestRow.AntiJoin(extract, delta.part() == Delta.Part.DELETES),
                inputs.get(0),
                inputs.get(1));
        TableScan row = missing.stored().row;
        return missing.live()
                .select(Rel.concat(
                        PlanBuilder.stored(planner.converted(extract.pairs(), source()), row),
                        technicalOfDelete(row),
                        List.of(Field.of("kind", number(Changeset.DELETED)))));
    }
}
