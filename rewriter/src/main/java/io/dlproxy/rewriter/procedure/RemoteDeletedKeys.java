package io.dlproxy.rewriter.procedure;

import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.WarehouseTable;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.Preconditions.Access;
import io.dlproxy.rewriter.load.AbsentKeys;
import io.dlproxy.rewriter.load.LoadContext;
import io.dlproxy.rewriter.load.Options;
import io.dlproxy.rewriter.load.ScriptBuilder;
import io.dlproxy.rewriter.plan.DeletedKeys;
import io.dlproxy.rewriter.step.Script;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A query of {@code DELETED_KEYS} whose source is on another server: steps fill a temporary table, which it then reads. */
public record RemoteDeletedKeys(String object) implements Job {
    @Override
    public String name() {
        return "DELETED_KEYS";
    }

    @Override
    public Script plan(Dialect dialect, Binder binder, Map<Integer, @Nullable String> parameters) throws SQLException {
        AbsentKeys absent = new AbsentKeys(
                new LoadContext(dialect, binder, name(), Options.of(option -> null, List.of()), false), object);
        ScriptBuilder steps = absent.steps;
        WarehouseTable first = binder.warehouse(absent.object).get(0);
        steps.require(List.of(AbsentKeys.keysOf(first, Access.READ)));
        DeletedKeys rows = new DeletedKeys(steps.planner, first);
        Rel keys = rows.view(
                AbsentKeys.among(rows, steps.read(absent.stage(first), "gone").rel()));
        return steps.build(
                absent.object.name(),
                keys,
                IntStream.range(0, first.key().size())
                        .mapToObj(i -> ScriptBuilder.column(
                                keys.fields().get(i).name(), first.key().get(i).type()))
                        .toList());
    }
}
