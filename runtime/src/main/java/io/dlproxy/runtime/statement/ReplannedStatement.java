package io.dlproxy.runtime.statement;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.rewriter.Rewritten;
import io.dlproxy.runtime.session.Plan;
import io.dlproxy.runtime.session.Session;
import io.dlproxy.runtime.support.Reflective;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A prepared statement that is checked against its tables before each run. When they need other SQL, it prepares that,
 * and gives the new statement the settings, batch and parameters of the old one.
 */
public final class ReplannedStatement implements InvocationHandler {
    /** The methods whose numbers are no parameter's index. */
    private static final Set<String> OF_ANY_STATEMENT =
            Stream.of(Statement.class.getMethods()).map(Method::getName).collect(Collectors.toUnmodifiableSet());

    private final Session session;
    private final String sql;
    private final Preparer<?> preparer;
    private final Map<Object, Setter> settings = new LinkedHashMap<>();
    private final Map<Object, Setter> parameters = new LinkedHashMap<>();
    private final List<List<Setter>> batch = new ArrayList<>();
    private Plan plan;
    private volatile Prepared current;

    /** Whether the caller has the real statement, on which it may set what we do not see. */
    private boolean unwrapped;

    /** Prepares a text on the real connection, with the caller's options. */
    @FunctionalInterface
    public interface Preparer<S extends PreparedStatement> {
        S prepare(String sql) throws SQLException;
    }

    private record Prepared(
            PreparedStatement real, @Nullable MovedParameters moved) {
        Prepared(PreparedStatement real, Rewritten rewritten) {
            this(real, rewritten.movesParameters() ? new MovedParameters(rewritten) : null);
        }

        @Nullable
        Object call(Method method, @Nullable Object[] arguments) throws Throwable {
            Class<?> type = method.getDeclaringClass();
            Object target = type.isInstance(real) ? real : real.unwrap(type);
            return moved == null || OF_ANY_STATEMENT.contains(method.getName())
                    ? Reflective.call(target, method, arguments)
                    : moved.invoke(target, method, arguments);
        }
    }

    private record Setter(Method method, List<Supplier<@Nullable Object>> arguments) {
        void callOn(Prepared statement) throws Throwable {
            statement.call(method, arguments.stream().map(Supplier::get).toArray());
        }
    }

    public ReplannedStatement(Session session, String sql, Plan plan, Preparer<?> preparer, PreparedStatement real) {
        this.session = session;
        this.sql = sql;
        this.plan = plan;
        this.preparer = preparer;
        this.current = new Prepared(real, plan.rewritten());
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object[] arguments) throws Throwable {
        String name = method.getName();
        if (name.startsWith("set") || name.equals("registerOutParameter") || name.equals("closeOnCompletion")) {
            set(method, arguments);
            return null;
        }
        boolean executes = name.startsWith("execute") && method.getParameterCount() == 0;
        if (name.equals("cancel")) {
            session.cancel(current.real);
        } else if (executes && name.endsWith("Batch")) {
            if (!batch.isEmpty() || unwrapped) {
                replanIfStale();
            }
            batch.clear();
        } else if (executes || name.equals("getMetaData")) {
            replanIfStale();
        }
        Object result;
        try {
            result = current.call(method, arguments);
        } catch (SQLException error) {
            throw translated(error);
        }
        switch (name) {
            case "addBatch" -> batch.add(List.copyOf(parameters.values()));
            case "clearBatch" -> batch.clear();
            case "clearParameters" -> parameters.clear();
            case "unwrap" -> {
                Class<?> type = (Class<?>) requireNonNull(arguments[0]);
                if (type.isInterface()) {
                    return Reflective.proxy(type, this);
                }
                unwrapped = true;
            }
            default -> {}
        }
        return result;
    }

    public SQLException translated(SQLException error) {
        return session.translateError(error, plan.rewritten());
    }

    private void set(Method method, @Nullable Object[] arguments) throws Throwable {
        List<Supplier<@Nullable Object>> values = new ArrayList<>();
        for (int i = 0; i < method.getParameterCount(); i++) {
            values.add(ReusableValue.of(arguments[i]));
        }
        Setter setter = new Setter(method, values);
        setter.callOn(current);
        if (method.getName().startsWith("set") && values.size() > 1) {
            parameters.put(String.valueOf(arguments[0]), setter);
        } else {
            String key = method.getName() + (values.size() > 1 ? " " + arguments[0] : "");
            settings.remove(key); // so that they are repeated in their order
            settings.put(key, setter);
        }
    }

    private void replanIfStale() throws Throwable {
        Prepared old = current;
        if (old.real.isClosed()) {
            return;
        }
        Plan fresh = session.replan(sql, plan, old.real);
        Rewritten rewritten = fresh.rewritten();
        if (!rewritten.sql().equals(plan.rewritten().sql())
                || !rewritten.origins().equals(plan.rewritten().origins())) {
            if (unwrapped || rewritten.job() != null) {
                throw DlproxyException.ofStatement(
                                "this statement's tables, or the search path, have changed since it was prepared. Prepare it again.")
                        .toSqlException();
            }
            current = prepareLikeTheOld(rewritten);
            old.real.close();
        }
        plan = fresh;
    }

    private Prepared prepareLikeTheOld(Rewritten rewritten) throws Throwable {
        Prepared next = new Prepared(preparer.prepare(rewritten.sql()), rewritten);
        try {
            repeat(settings.values(), next);
            for (List<Setter> row : batch) {
                repeat(row, next);
                next.real.addBatch();
            }
            if (!batch.isEmpty()) {
                next.real.clearParameters();
            }
            repeat(parameters.values(), next);
            return next;
        } catch (SQLException e) {
            next.real.close();
            throw e;
        }
    }

    private static void repeat(Iterable<Setter> setters, Prepared statement) throws Throwable {
        for (Setter setter : setters) {
            setter.callOn(statement);
        }
    }
}
