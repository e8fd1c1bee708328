package io.dlproxy.rewriter.plan;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.Conventions;
import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Feed;
import io.dlproxy.catalog.bound.WarehouseTable;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.scan.Invocation;
import io.dlproxy.rewriter.scan.Pattern;
import io.dlproxy.rewriter.usage.QueryUsage;
import io.dlproxy.rewriter.value.Timestamps;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/** The plan of each virtual object, for what one statement asks of it. */
public final class Patterns {
    private final PlanBuilder planner;
    private final Binder binder;
    private final Demand demand;

    /** A plan, with its columns named as its {@link OutputSchema} says, and in sentences what was decided for it. */
    public record Plan(Rel rel, List<String> choices) {}

    private Patterns(PlanBuilder planner, Binder binder, Demand demand) {
        this.planner = planner;
        this.binder = binder;
        this.demand = demand;
    }

    public static Plan plan(Dialect dialect, Binder binder, Invocation call, QueryUsage request) throws SQLException {
        DataObject object = binder.catalog().objects().get(call.object());
        OutputSchema shape = OutputSchema.of(dialect, binder, call.pattern(), object);
        PlanBuilder planner = new PlanBuilder(dialect, clock(binder, call.pattern(), object));
        if (request.unread() != null) {
            planner.note("planned all rows and columns, as the statement was not analysed: " + request.unread());
        }
        Demand demand = new Demand(planner, shape, request.filters());
        Rel rows = new Patterns(planner, binder, demand).rows(call, object);
        demand.explainTheRest();
        List<Field> all = IntStream.range(0, shape.columns().size())
                .mapToObj(i ->
                        Field.of(shape.columns().get(i).name(), rows.fields().get(i)))
                .toList();
        List<Field> read =
                all.stream().filter(field -> request.reads().test(field.name())).toList();
        if (read.size() < all.size()) {
            planner.note("left out what the statement does not name: "
                    + all.stream()
                            .filter(field -> !read.contains(field))
                            .map(Field::name)
                            .collect(joining(", "))
                    + (call.pattern() == Pattern.PSA_JOINED_AS_OF ? ", and any join that only they need" : ""));
        }
        return new Plan(rows.select(read.isEmpty() ? all.subList(0, 1) : read), planner.notes());
    }

    private Rel rows(Invocation call, DataObject object) throws SQLException {
        return switch (call.pattern()) {
            case LDA_DELTA -> delta(binder.extract(object));
            case LDA_CONDENSED -> {
                Feed feed = binder.feed(object);
                yield Condensed.ofFeed(narrowed(feed.rows()), feed, call.arguments())
                        .view();
            }
            case PSA_CURRENT -> {
                Latest latest = Latest.of(narrowed(), binder.psa(object));
                yield latest.live().select(latest.stored().columns());
            }
            case PSA_HISTORY -> Versions.history(narrowed(), binder.psa(object), demand.period());
            case PSA_AS_OF ->
                AsOf.of(narrowed(), binder.psa(object), call.arguments()).plan(binder.psa(object));
            case PSA_JOINED -> new Joined(narrowed(), binder.tree(object), demand.period()).plan();
            case PSA_JOINED_AS_OF ->
                AsOf.of(narrowed(), binder.psa(object), call.arguments()).joined(binder.tree(object));
            case DELETED_KEYS -> { // a plain anti-join, into which the database pushes filters itself
                WarehouseTable first = binder.warehouse(object).get(0);
                Table source = binder.source(object);
                DeletedKeys rows = new DeletedKeys(planner, first);
                yield rows.view(rows.absentFrom(source, Binder.sourceKey(object, first.keyNames(), source)));
            }
        };
    }

    private Rel delta(Extract extract) {
        Delta delta = new Delta(narrowed(extract), extract);
        Column indicator = extract.psa().indicator();
        Conventions.Indicators known = extract.psa().object().conventions().indicators();
        if (!demand.admits(
                indicator,
                List.of(known.insert(), known.update()),
                "compared no values, and looked only for keys that the source lacks")) {
            return delta.deletesAlone();
        }
        return demand.admits(indicator, List.of(known.delete()), "did not look for keys that the source lacks")
                ? delta.view()
                : delta.upserts().view();
    }

    private PlanBuilder narrowed() {
        return planner.within(demand.keys(part -> true));
    }

    private PlanBuilder narrowed(Extract extract) {
        return planner.within(
                demand.keys(part -> planner.conversion(extract.key().get(part)).comparesAsStored()));
    }

    /** A timeline that has a zone counts in UTC, and all that is joined to it is moved into its clock. */
    private static Clock clock(Binder binder, Pattern pattern, DataObject object) throws SQLException {
        return switch (pattern) {
            case LDA_DELTA, LDA_CONDENSED, DELETED_KEYS -> object.conventions().clock();
            default -> Timestamps.clockOf(binder.psa(object), binder.psa(object).timeline());
        };
    }
}
