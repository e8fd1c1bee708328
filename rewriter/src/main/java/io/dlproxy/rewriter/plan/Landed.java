package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Landing;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.value.Indicator;
import io.dlproxy.rewriter.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A landing table's rows, whoever wrote them, each at a place of its own in its key's order. */
final class Landed {
    private Landed() {}

    static Changes changes(PlanBuilder planner, Landing landing) {
        Extract extract = landing.rows();
        Psa psa = extract.psa();
        TableScan raw = planner.readInput(
                landing.table(),
                "landing",
                extract.key().stream().map(Extract.Pair::source).toList());
        // A load reads a temporary copy, which messages must not name.
        Table table = new Table(
                requireNonNull(psa.object().landing()), landing.table().columns(), List.of());
        Column recordId = landing.technical().get(Role.INSCRIPTION_RECORD_ID);
        Optional<Column> storedId = psa.column(Role.INSCRIPTION_RECORD_ID);
        boolean renumbers = storedId.filter(column -> column.filling() == Column.Filling.IDENTITY)
                .isPresent();
        List<Extract.Pair> all = new ArrayList<>();
        landing.columns().forEach((stored, column) -> all.add(new Extract.Pair(column, stored)));
        List<Extract.Pair> ordering = psa.order().stream()
                .filter(column -> !(renumbers && storedId.equals(Optional.of(column))))
                .flatMap(column -> all.stream().filter(pair -> pair.stored().equals(column)))
                .toList();
        List<Column> placed = Rel.concat(extract.pairs(), ordering).stream()
                .map(Extract.Pair::stored)
                .toList();
        all.removeIf(pair -> placed.contains(pair.stored()));

        List<Value> business = planner.converted(extract.pairs(), raw);
        List<Value> key = Changes.key(extract, business);
        List<Value> order = planner.converted(ordering, raw);
        List<Value> carried = planner.converted(all, raw);
        Column indicator = requireNonNull(landing.columns().get(psa.indicator()));
        Field state = Field.of(
                "state", Indicator.stateOfStored(planner.scalars, psa.object(), table, indicator, raw.get(indicator)));
        Rel rows = raw.rel()
                .with(Rel.concat(Value.fields(Rel.concat(business, order, carried)), List.of(state)))
                .as("landed")
                .where(
                        planner.guards.refuseNullKey(table, key, Exprs.TRUE),
                        planner.guards.refuseNullMoment(table, key, order.get(0), Exprs.TRUE));

        List<Field> place = Value.fields(Rel.concat(key, order));
        List<Field> sequence = List.of();
        if (recordId != null && renumbers) {
            // The PSA's ids are its own, so only the timestamp tells which rows it has taken. The last of those goes on
            // to be compared, as it may have been landed since.
            Field fromLast = Field.of("from_last", lastFirst(place, raw, recordId));
            TableScan taken = planner.algebra.read(psa.table(), "psa");
            rows = rows.with(fromLast)
                    .as("ranked")
                    .whereNotExists(
                            taken.rel(),
                            eq(taken.get(Rel.concat(psa.key(), psa.order().subList(0, order.size()))), place),
                            lt(number(1), fromLast));
            sequence = Value.fields(carried.stream()
                    .filter(value -> value.conversion().source().equals(recordId))
                    .toList());
        } else if (recordId != null && storedId.isEmpty()) {
            // The PSA could not order two rows of one timestamp.
            rows = rows.whereFirst(lastFirst(place, raw, recordId));
        }
        boolean settled = (recordId != null && recordId.filling() == Column.Filling.IDENTITY)
                || planner.isUnique(
                        extract,
                        landing.technical().entrySet().stream()
                                .filter(entry -> entry.getKey() == Role.INSCRIPTION_RECORD_ID
                                        || ordering.stream()
                                                .anyMatch(pair -> pair.source().equals(entry.getValue())))
                                .map(Map.Entry::getValue)
                                .filter(column -> !column.nullable())
                                .toList());
        if (!settled) {
            rows = planner.guards.oneOfEqual(
                    rows,
                    Rel.concat(place, sequence),
                    business,
                    List.of(state),
                    table.name() + " has different rows for the key ",
                    planner.checks.describe(key),
                    " that nothing puts in order. Give them different record ids, or remove all but one.");
        }
        return new Changes(rows, raw, key, business, order, sequence, carried, state, null);
    }

    private static Expr lastFirst(List<Field> place, TableScan landing, Column recordId) {
        return new Window(place, List.of(new Order(landing.get(recordId), true, recordId.nullable()))).rank();
    }
}
