package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.flag;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.Conventions.Recipe;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.dialect.Transactions.ReadConsistency;
import io.dlproxy.rewriter.value.Checksum;
import io.dlproxy.rewriter.value.Conversion;
import io.dlproxy.rewriter.value.Indicator;
import io.dlproxy.rewriter.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code LDA_DELTA}: the source against each key's latest row. */
public final class Delta {
    private final PlanBuilder planner;
    private final Extract extract;
    private final Psa psa;
    private final Optional<Checksum> checksum;

    public Delta(PlanBuilder planner, Extract extract) {
        this.planner = planner;
        this.extract = extract;
        this.psa = extract.psa();
        this.checksum = Checksum.of(planner.scalars, extract);
    }

    /** Source rows, and whether each one's key is new. */
    private record Changed(Rel rel, TableScan source, Field isNew) {}

    public Changeset plan() {
        // The user's own SQL for a checksum must stand by itself.
        if (Latest.shape(planner, psa, true).joinsWhole()
                && planner.isUnique(extract, List.of())
                && !(psa.object().conventions().checksumRecipe() instanceof Recipe.OwnSql)) {
            planner.note("found changes and deletes in one full join, as the source's key is unique");
            return inOnePass();
        }
        Changeset upserts = upserts();
        return new Changeset(upserts.rel().unionAll(deletes(false)).as("delta"), upserts.values(), upserts.kind());
    }

    /**
     * The whole delta, for a query. Without row versioning the source can change between the reading that finds changes
     * and the one that finds deletes. A key that both find was there, so its change counts.
     */
    Rel view() {
        Changeset delta = plan();
        if (planner.dialect.transactions().readConsistency() != ReadConsistency.NONE) {
            return delta.view();
        }
        Window byKey =
                new Window(Value.fields(Changes.key(extract, delta.values())), List.of(Order.by(delta.kind(), false)));
        return delta.rel().whereFirst(byKey.rowNumber()).select(Value.fields(delta.values()));
    }

    private Changeset inOnePass() {
        TableScan source = planner.read(extract, "src");
        Field present = Field.of("present", number(1));
        Latest latest = Latest.of(planner, psa);
        PsaScan stored = latest.stored();
        Expr gone = isNull(present);
        Expr isNew = isNull(stored.key().get(0));
        List<Value> delivered = planner.held(extract.pairs(), source);
        List<Field> kept = PlanBuilder.stored(delivered, stored.row);
        Rel rows = source.rel()
                .with(present)
                .as("src")
                .fullJoin(latest.live().as("latest"), eq(stored.key(), planner.sourceKey(extract.key(), source)))
                .where(or(gone, isNew, differs(source, stored)))
                .with(Rel.concat(Value.fields(delivered), kept))
                .as("delta")
                .where(planner.guards.refuseNullKey(extract.table(), Changes.key(extract, delivered), not(gone)));
        BiFunction<Value, Expr, Value> either = (value, deleted) ->
                new Value(Field.of(value.field().name(), when(gone, deleted, value.field())), value.conversion());
        List<Value> described = describe(source, delivered, isNew);
        List<Value> all = Rel.concat(delivered, described);
        List<Field> ofDelete = Rel.concat(kept, describeDelete(stored.row));
        return Changeset.of(
                rows.with(Rel.concat(Value.fields(described), ofDelete)).as("described"),
                IntStream.range(0, all.size())
                        .mapToObj(i -> either.apply(all.get(i), ofDelete.get(i)))
                        .toList(),
                when(gone, number(Changeset.DELETED), isNew, number(Changeset.NEW), number(Changeset.CHANGED)));
    }

    /** The new and changed rows. */
    Changeset upserts() {
        Changed changed = changed();
        return upserts(planner.isUnique(extract, List.of()) ? checked(changed) : deduplicated(changed));
    }

    /** The deletes, for a statement that wants no other rows. A source row without its key could be any of them. */
    Rel deletesAlone() {
        Rel deletes = deletes(true);
        return planner.guards
                .nullKey(extract.table(), extract.key())
                .map(deletes::whereNotExists)
                .orElse(deletes);
    }

    private Changed changed() {
        TableScan source = planner.read(extract, "src");
        boolean seeks = extract.key().stream().map(planner::conversion).allMatch(Conversion::seeks);
        Latest latest = Latest.beside(planner, psa, source.rel(), planner.sourceKey(extract.key(), source), seeks);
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

    private Expr differs(TableScan source, PsaScan stored) {
        return planner.scalars.anyDiffers(extract.compared().stream()
                .filter(this::canDiffer)
                .map(planner::conversion)
                .map(column -> column.compare(
                        column.comparable(column.ofSource(source.get(column.source()))),
                        column.comparable(column.ofStored(stored.row.get(column.stored())))))
                .toList());
    }

    private boolean canDiffer(Extract.Pair pair) {
        return !psa.key().contains(pair.stored()) || planner.conversion(pair).hasSpellings();
    }

    /** With a unique key, only NULLs are left to refuse. */
    private Changed checked(Changed changed) {
        List<Value> key = planner.held(extract.key(), changed.source);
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
        List<Value> key = planner.held(extract.key(), changed.source);
        TableScan source = planner.read(extract, "src");
        List<Value> values = planner.held(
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
        List<Value> business = planner.held(extract.pairs(), changed.source);
        Rel rows = changed.rel.with(Value.fields(business)).as("upserts");
        Expr isNew = eq(changed.isNew, number(1));
        Rel prepared = checksum.map(sum -> sum.prepare(rows, changed.source.get(sum.rawInputs())))
                .orElse(rows);
        return Changeset.of(
                prepared,
                Rel.concat(business, describe(changed.source, business, isNew)),
                when(isNew, number(Changeset.NEW), number(Changeset.CHANGED)));
    }

    /** A source row's indicator, and its checksum if the PSA has one. */
    private List<Value> describe(TableScan source, List<Value> business, Expr isNew) {
        return Stream.concat(
                        Stream.of(planner.computed(psa.indicator(), Indicator.ofUpsert(psa, isNew))),
                        checksum.map(sum -> sum.value(source.get(sum.rawInputs()), business)).stream())
                .toList();
    }

    private List<Field> describeDelete(TableScan row) {
        return Stream.concat(
                        Stream.of(Field.of(psa.indicator().name(), Indicator.ofDelete(psa))),
                        checksum.map(sum -> row.get(sum.column())).stream())
                .toList();
    }

    private Rel deletes(boolean alone) {
        TableScan source = planner.read(extract, "src");
        Latest missing = Latest.among(
                planner,
                psa,
                (rel, key) -> rel.whereNotExists(source.rel(), eq(planner.sourceKey(extract.key(), source), key)),
                alone);
        TableScan row = missing.stored().row;
        return missing.live()
                .select(Rel.concat(
                        PlanBuilder.stored(planner.held(extract.pairs(), source), row),
                        describeDelete(row),
                        List.of(Field.of("kind", number(Changeset.DELETED)))));
    }
}
