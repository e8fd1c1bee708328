package io.dlproxy.bench;

import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.lexer.Argument;
import io.dlproxy.rewriter.procedure.Call;
import io.dlproxy.rewriter.procedure.Job;
import io.dlproxy.rewriter.procedure.Procedure;
import io.dlproxy.rewriter.step.Script;
import io.dlproxy.rewriter.step.Step;
import io.dlproxy.runtime.execute.Cancellation;
import io.dlproxy.runtime.session.Session;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A call as it is planned for a login that finds no log and may not create one. */
record Unlogged(Job job) implements Job {
    static void load(Connection connection, String object) throws SQLException {
        Job call = new Call(Procedure.LOAD, new Argument.Literal(object), List.of(), Map.of());
        connection.unwrap(Session.Owner.class).session().run(new Unlogged(call), Map.of(), new Cancellation(0), false);
    }

    @Override
    public String name() {
        return job.name();
    }

    @Override
    public Script plan(Dialect dialect, Binder binder, Map<Integer, @Nullable String> parameters) throws SQLException {
        Definitions blind = (Definitions) Proxy.newProxyInstance(
                Unlogged.class.getClassLoader(),
                new Class<?>[] {Definitions.class},
                (self, method, arguments) -> method.getName().equals("texts")
                                && String.valueOf(arguments[0]).contains("load_log")
                        ? List.of()
                        : method.invoke(binder.definitions(), arguments));
        Script script = job.plan(dialect, new Binder(binder.catalog(), blind).withStatistics(), parameters);
        if (script.steps().stream().anyMatch(Step.Log.class::isInstance)) {
            throw new IllegalStateException("the load without a log writes one");
        }
        return script;
    }
}
