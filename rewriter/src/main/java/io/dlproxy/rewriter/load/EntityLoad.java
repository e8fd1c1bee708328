package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.coalesce;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.flag;
import static io.dlproxy.rewriter.algebra.Exprs.isNotNull;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.ne;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.when;
import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.bound.EntityTable;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Staging;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.dialect.Comparisons;
import io.dlproxy.rewriter.dialect.Preconditions.Access;
import io.dlproxy.rewriter.dialect.Preconditions.Use;
import io.dlproxy.rewriter.plan.Changeset;
import io.dlproxy.rewriter.plan.PlanBuilder;
import io.dlproxy.rewriter.step.Step;
import io.dlproxy.rewriter.value.Conversion;
import io.dlproxy.rewriter.value.Value;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Loads an entity's rows from its staging table, with keys turned into ids. */
public final class EntityLoad {
    private final ScriptBuilder steps;
    private final PlanBuilder planner;
    private final Staging staging;
    private final EntityTable entity;
    private final Placeholders placeholders;

    /** Each staging column, in the type that it has in common with its target: the entity's own first, then each link's key. */
    private final Map<Extract.Pair, Column> staged = new LinkedHashMap<>();

    public EntityLoad(ScriptBuilder steps, Staging staging) {
        this.steps = steps;
        this.planner = steps.planner;
        this.staging = staging;
        this.entity = staging.entity();
        this.placeholders = new Placeholders(steps, staging);
    }

    public void plan() throws SQLException {
        steps.lock(
                null,
                Stream.concat(Stream.of(entity), staging.entities().values().stream())
                        .map(EntityTable::table)
                        .toList());
        List<Use> uses = new ArrayList<>(List.of(new Use(staging.table(), Access.READ)));
        for (EntityTable other : staging.entities().values()) {
            uses.add(
                    other.equals(entity)
                            ? new Use(other.table(), Access.UPDATE)
                            : new Use(
                                    other.table(),
                                    other.references().isEmpty() ? Access.READ : Access.UPDATE,
                                    Rel.concat(List.of(other.id()), other.key(), other.references())));
        }
        steps.require(uses);
        Table rows = stage();
        refuseUnstorable(rows, entity.table(), staging.pairs());
        staging.links().forEach(link -> refuseUnstorable(rows, link.target().table(), link.key()));
        placeholders.addUnknownRows();
        staging.links().forEach(link -> addPlaceholders(rows, link));
        write(resolve(rows));
    }

    private List<Extract.Pair> ownKey() {
        return entity.key().stream()
                .flatMap(column -> Stream.concat(
                        staging.pairs().stream().filter(pair -> pair.stored().equals(column)),
                        staging.links().stream()
                                .filter(link -> link.column().equals(column))
                                .flatMap(link -> link.key().stream())))
                .toList();
    }

    private TableScan readStaging() {
        return planner.readInput(
                staging.table(),
                "staging",
                ownKey().stream().map(Extract.Pair::source).toList());
    }

    /** One row for each key. The last column says whether the key is new, where a placeholder could soon hide that. */
    private Table stage() {
        List<Extract.Pair> pairs = Stream.concat(
                        staging.pairs().stream(), staging.links().stream().flatMap(link -> link.key().stream()))
                .distinct()
                .toList();
        TableScan source = readStaging();
        List<Value> values = planner.converted(pairs, source);
        List<Value> key;
        Rel rows;
        if (planner.isUnique(staging.table(), ownKey(), List.of())) {
            key = ownKey().stream().map(pair -> values.get(pairs.indexOf(pair))).toList();
            rows = changing(source)
                    .select(Value.fields(values))
                    .as("converted")
                    .where(planner.guards.refuseNullKey(staging.table(), key, Exprs.TRUE));
        } else {
            TableScan all = readStaging();
            key = planner.converted(ownKey(), all);
            rows = planner.guards.onlyRows(
                    changing(all).groupBy(Value.fields(key)), key, staging.table(), ownKey(), source, values, "");
        }
        Expr isNew = Exprs.FALSE;
        if (staging.links().stream().anyMatch(link -> link.target().equals(entity))) {
            TableScan known = steps.read(entity.table(), "entity");
            rows = rows.leftJoin(known.rel(), eq(known.get(entity.key()), Value.fields(key)));
            isNew = isNull(known.get(entity.id()));
        }
        for (int i = 0; i < pairs.size(); i++) {
            staged.put(
                    pairs.get(i),
                    ScriptBuilder.column(
                            "value_" + i, values.get(i).conversion().commonType()));
        }
        return steps.stage(
                "staged",
                rows.select(Rel.concat(Value.fields(values), List.of(Field.of("is_new", flag(isNew))))),
                Rel.concat(List.copyOf(staged.values()), List.of(ScriptBuilder.intColumn("is_new"))));
    }

    /**
     * Staging rows, each beside the entity's row of its key.
     *
     * @param given what they bring for the entity's columns: a value, or the id of what they refer to
     */
    private record Matched(Rel rel, TableScan old, Map<Column, Expr> given) {
        Expr given(Column column) {
            return requireNonNull(given.get(column));
        }
    }

    private Matched match(Rel rows, Function<Extract.Pair, Expr> value) {
        Map<Column, Expr> given = new LinkedHashMap<>();
        staging.pairs().forEach(pair -> given.put(pair.stored(), value.apply(pair)));
        Rel rel = rows;
        for (Staging.Link link : staging.links()) {
            TableScan target = steps.read(link.target().table(), "referenced");
            rel = rel.leftJoin(
                    target.rel(),
                    eq(
                            target.get(link.target().key()),
                            link.key().stream().map(value).toList()));
            given.put(link.column(), target.get(link.target().id()));
        }
        TableScan old = steps.read(entity.table(), "entity");
        List<Expr> key = entity.key().stream()
                .map(column -> requireNonNull(given.get(column)))
                .toList();
        return new Matched(rel.leftJoin(old.rel(), eq(old.get(entity.key()), key)), old, given);
    }

    /** The staging rows that are new, or differ from the entity's in a value that they have. */
    private Rel changing(TableScan source) {
        Matched matched = match(source.rel(), pair -> planner.conversion(pair).ofSource(source.get(pair.source())));
        TableScan old = matched.old;
        List<Expr> changes = new ArrayList<>(List.of(isNull(old.get(entity.id()))));
        for (Extract.Pair pair : staging.pairs()) {
            Conversion conversion = planner.conversion(pair);
            Comparisons.Compared both = conversion.compare(
                    conversion.comparable(matched.given(pair.stored())),
                    conversion.comparable(conversion.ofStored(old.get(pair.stored()))));
            changes.add(and(
                    isNotNull(source.get(pair.source())),
                    steps.scalars.comparisons().anyDiffers(List.of(both))));
        }
        for (Staging.Link link : staging.links()) {
            Expr id = matched.given(link.column());
            Expr refers = and(planner.sourceKey(link.key(), source).stream()
                    .map(Exprs::isNotNull)
                    .toList());
            changes.add(isNull(old.get(link.column())));
            changes.add(and(refers, or(isNull(id), ne(id, old.get(link.column())))));
        }
        return matched.rel.where(Exprs.seldom(or(changes)));
    }

    private Conversion conversion(Extract.Pair pair) {
        return new Conversion(steps.scalars, requireNonNull(staged.get(pair)), pair.stored());
    }

    private List<Field> fields(TableScan row, List<Extract.Pair> pairs) {
        return pairs.stream()
                .map(pair -> row.get(requireNonNull(staged.get(pair))))
                .toList();
    }

    private void refuseUnstorable(Table rows, Table target, List<Extract.Pair> pairs) {
        TableScan row = steps.read(rows, "staged");
        Map<Column, Expr> key = ScriptBuilder.zip(
                ownKey().stream()
                        .map(pair -> ScriptBuilder.column(
                                pair.source().name(), conversion(pair).source().type()))
                        .toList(),
                fields(row, ownKey()));
        new ValueAssertions(steps, /* followsSource= */ false)
                .refuse(
                        row.rel(),
                        target,
                        pairs.stream().map(this::conversion).toList(),
                        row::get,
                        false,
                        planner.checks.ofRow(List.copyOf(key.keySet()), key::get));
    }

    private void addPlaceholders(Table rows, Staging.Link link) {
        TableScan row = steps.read(rows, "staged");
        TableScan known = steps.read(link.target().table(), "entity");
        List<Field> key = fields(row, link.key());
        List<Field> stored = IntStream.range(0, key.size())
                .mapToObj(i -> Field.of("key", conversion(link.key().get(i)).store(key.get(i))))
                .toList();
        Rel missing = row.rel()
                .where(and(key.stream().map(Exprs::isNotNull).toList()))
                .groupBy(key)
                .as("keys")
                .whereNotExists(known.rel(), eq(known.get(link.target().key()), key));
        placeholders.add(link.target(), missing.select(stored).as("missing"), stored);
    }

    /** The rows to write: the id of each that exists, whether it counts as new, and then its values, of which NULL keeps the old one. */
    private Table resolve(Table rows) {
        TableScan row = steps.read(rows, "staged");
        Matched matched = match(row.rel(), pair -> conversion(pair).store(row.get(requireNonNull(staged.get(pair)))));
        TableScan old = matched.old;
        Rel rel = matched.rel;
        Map<Column, Expr> fallback = new HashMap<>();
        for (Staging.Link link : staging.links()) {
            Field unknown = Placeholders.unknownId();
            rel = rel.join(placeholders.unknown(link.target(), unknown));
            fallback.put(link.column(), unknown);
        }
        Field id = old.get(entity.id());
        List<Field> out = new ArrayList<>(List.of(id));
        out.add(Field.of(
                "kind",
                when(
                        or(isNull(id), eq(row.get(rows.columns().get(staged.size())), number(1))),
                        number(Changeset.NEW),
                        number(Changeset.CHANGED))));
        List<Column> columns = new ArrayList<>(List.of(
                ScriptBuilder.column("dlproxy_id", entity.id().type()), ScriptBuilder.intColumn("dlproxy_kind")));
        List<Comparisons.Compared> changes = new ArrayList<>();
        matched.given.forEach((column, value) -> {
            Conversion same = new Conversion(steps.scalars, column, column);
            Expr before = same.ofStored(old.get(column));
            Expr given = fallback.containsKey(column)
                    ? coalesce(value, when(isNull(before), requireNonNull(fallback.get(column)), Exprs.NULL))
                    : value;
            Expr after = coalesce(given, before);
            out.add(Field.of(column.name(), given));
            columns.add(column);
            changes.add(same.compare(same.comparable(after), same.comparable(before))
                    .orNull());
        });
        Expr placeholder = eq(row.get(rows.columns().get(staged.size())), number(1));
        return steps.stage(
                "resolved",
                rel.where(or(
                                isNull(id),
                                placeholder,
                                steps.scalars.comparisons().anyDiffers(changes)))
                        .select(out),
                columns);
    }

    private void write(Table resolved) {
        TableScan row = steps.read(resolved, "resolved");
        Field id = row.get(resolved.columns().get(0));
        List<Column> columns = resolved.columns().subList(2, resolved.columns().size());
        steps.count(row.rel(), row.get(resolved.columns().get(1)));
        List<Column> attributes = columns.stream()
                .filter(column -> !entity.key().contains(column))
                .toList();
        if (!attributes.isEmpty()) {
            steps.write.updateIgnoringNulls(
                    entity.table(),
                    row.rel().where(isNotNull(id)),
                    Map.of(entity.id(), id),
                    ScriptBuilder.zip(attributes, row.get(attributes)));
        }
        replaceSkipped(row, id, attributes);
        respell(row, id);
        placeholders.insert(
                entity,
                row.rel().where(isNull(id)),
                ScriptBuilder.zip(columns, row.get(columns)),
                row.get(entity.key()));
    }

    /** Writes those rows anew whose change the UPDATE took for none. */
    private void replaceSkipped(TableScan row, Field id, List<Column> attributes) {
        List<Column> skipped = attributes.stream()
                .filter(column -> steps.dialect.updateIgnoresEqualValues(column.type()))
                .toList();
        if (skipped.isEmpty()) {
            return;
        }
        Step.BeginDelete taken =
                steps.write.beginDelete(entity.table(), differing(row, id, skipped), Map.of(entity.id(), id));
        steps.write.finishDelete(taken);
        TableScan old = steps.read(taken.copy(), "taken");
        Map<Column, Expr> values = new LinkedHashMap<>();
        entity.table().columns().stream()
                .filter(column -> column.filling() != Column.Filling.COMPUTED)
                .forEach(column -> values.put(
                        column,
                        skipped.contains(column) ? coalesce(row.get(column), old.get(column)) : old.get(column)));
        steps.write.insert(entity.table(), old.rel().join(row.rel(), eq(id, old.get(entity.id()))), values, null);
    }

    /** The resolved rows that have a value for one of these columns which the entity's row has not. */
    private Rel differing(TableScan row, Field id, List<Column> columns) {
        TableScan old = steps.read(entity.table(), "entity");
        List<Comparisons.Compared> values = columns.stream()
                .map(column -> {
                    Conversion same = new Conversion(steps.scalars, column, column);
                    Expr after = coalesce(row.get(column), old.get(column));
                    return same.compare(same.comparable(after), same.comparable(old.get(column)));
                })
                .toList();
        return row.rel()
                .join(old.rel(), eq(old.get(entity.id()), id))
                .where(steps.scalars.comparisons().anyDiffers(values));
    }

    /** A placeholder has its key as the reference spelled it. A statement of its own keeps other updates off the key's index. */
    private void respell(TableScan row, Field id) {
        List<Column> spelled = entity.key().stream()
                .filter(column -> new Conversion(steps.scalars, column, column).equalKeysMayDiffer())
                .toList();
        if (!spelled.isEmpty()) {
            steps.write.update(
                    entity.table(),
                    differing(row, id, spelled),
                    Map.of(entity.id(), id),
                    ScriptBuilder.zip(entity.key(), row.get(entity.key())));
        }
    }
}
