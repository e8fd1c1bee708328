package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.coalesce;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.or;

import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.OperatorNode;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.algebra.Window;
import io.dlproxy.rewriter.value.Literals;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Stream;

/**
 * A PSA's rows on their timeline. Its columns are the PSA's, then those of {@link Rows}.
 *
 * <pre>
 * SELECT * FROM (SELECT *, starts, MIN(starts) OVER (the key's later rows) AS ends FROM psa)
 * WHERE ends IS NULL OR starts &lt; ends
 * </pre>
 */
public record Versions(PlanBuilder planner, Psa psa, Period period) implements Timeline {
    private static final LocalDateTime OPEN_END = LocalDateTime.of(9999, 12, 31, 0, 0);

    /**
     * Spans, each with the row that it shows.
     *
     * @param until the end as users see it
     * @param to the end, or NULL while it is open
     */
    public record Rows(Rel rel, PsaScan stored, Field from, Field until, Field to, Field state) {}

    public static Rows of(PlanBuilder planner, Psa psa, Input rows, Period period) {
        List<Field> span =
                Stream.of("starts", "ends", "ends", "state").map(Field::named).toList();
        TableScan row = TableScan.of(
                psa.table().columns(),
                fields -> OperatorNode.of(new Versions(planner, psa, period), List.of(rows), Rel.concat(fields, span)));
        return new Rows(row.rel(), new PsaScan(planner, psa, row), span.get(0), span.get(1), span.get(2), span.get(3));
    }

    @Override
    public Rel plain(List<Input> inputs) {
        PsaScan stored = new PsaScan(planner, psa, inputs.get(0).read());
        Field from = Field.of("starts", stored.start());
        // Where rows start in their order, the next one has the earliest later start.
        boolean inOrder = stored.startsInOrder();
        Field to = Field.of(
                "ends",
                inOrder
                        ? new Window(stored.key(), stored.oldestFirst()).next(from)
                        : new Window(stored.key(), stored.newestFirst()).leastBefore(from));
        // Beside the window, the state is worked out once for each row, and not again in each join.
        Field state = Field.of("state", stored.state());
        boolean neverEmpty = inOrder && stored.isSettledBy(List.of(psa.timeline()));
        Rel rows = stored.row
                .rel()
                .with(from)
                .as("timed")
                .with(to, state)
                .as("spans")
                .where(neverEmpty ? Exprs.TRUE : or(isNull(to), lt(from, to)), period.overlaps(from, to));
        return output(rows, stored, from, to, state);
    }

    /** The rows as the operator's columns. */
    public Rel output(Rel rows, PsaScan stored, Field from, Field to, Field state) {
        return rows.select(Rel.concat(stored.columns(), List.of(from, until(planner, to), to, state)));
    }

    /** A span's end, as users see it. */
    static Field until(PlanBuilder planner, Field to) {
        return Field.of("ends", coalesce(to, Literals.timestamp(planner.scalars, OPEN_END)));
    }

    @Override
    public int start() {
        return psa.table().columns().size();
    }

    @Override
    public Timeline during(Period other) {
        return new Versions(planner, psa, other);
    }

    @Override
    public List<Integer> key() {
        return PsaScan.keyPositions(psa);
    }

    @Override
    public List<Field> keyOf(int input, TableScan rows) {
        return rows.get(psa.key());
    }

    @Override
    public String describe() {
        return "Versions" + period.describe();
    }
}
