package io.dlproxy.agent;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.Refusal;
import io.dlproxy.driver.AgentProtocol;
import io.dlproxy.driver.session.MovedParameters;
import io.dlproxy.driver.session.Reflective;
import io.dlproxy.driver.session.Session;
import io.dlproxy.rewriter.Rewritten;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Serves one of Microsoft's connections and its statements, by the protocol of {@link Hooks.Ask}. */
public final class Interceptor implements InvocationHandler {
    /** Set while a call is being served, so that the calls which it makes in turn are left as they are. */
    private static final ThreadLocal<Boolean> SERVING = new ThreadLocal<>();

    private final Session session;
    private volatile boolean off;

    public Interceptor(Connection connection) {
        String catalog = System.getProperty(AgentProtocol.PROPERTY, "");
        session = new Session(connection, catalog.isBlank() ? null : catalog);
    }

    @Override
    public @Nullable Object invoke(Object target, Method method, @Nullable Object[] arguments) throws Throwable {
        return off ? null : serve(this::intercept, target, method, arguments);
    }

    private static @Nullable Object serve(
            InvocationHandler handler, Object target, Method method, @Nullable Object[] arguments) throws Throwable {
        if (SERVING.get() != null) {
            return null;
        }
        SERVING.set(true);
        try {
            return new @Nullable Object[] {handler.invoke(target, method, arguments)};
        } catch (SQLException e) {
            throw e.getClass() == SQLException.class ? asMicrosofts(e, method.getDeclaringClass()) : e;
        } finally {
            SERVING.remove();
        }
    }

    private @Nullable Object intercept(Object target, Method method, @Nullable Object[] arguments) throws Throwable {
        Rewritten rewritten = null;
        switch (method.getName()) {
            case "createStatement" -> {
                return attach(Reflective.call(target, method, arguments), this);
            }
            case "setCatalog" -> session.forget();
            case "commit", "rollback" -> session.transactionEnded();
            default -> {
                if (arguments[0] instanceof String sql) {
                    off = sql.equals(AgentProtocol.LEAVE_ALONE);
                    rewritten = session.translate(sql, session.glance(sql));
                }
            }
        }
        if (rewritten == null) {
            return Reflective.call(target, method, arguments);
        }
        if (rewritten.call() != null) {
            throw Refusal.ofStatement(
                            "the agent runs no procedure. Connect with a jdbc:dlproxy: URL, or call one that `dlproxy export` has made.")
                    .toSqlException();
        }
        arguments[0] = rewritten.sql();
        Object result = Reflective.call(target, method, arguments);
        if (result instanceof PreparedStatement && rewritten.movesParameters()) {
            InvocationHandler moved = new MovedParameters(rewritten);

            attach(result, (statement, setter, values) -> serve(moved, statement, setter, values));
        }
        return result;
    }

    /** Each hooked class has a field of its own. */
    private static @Nullable Object attach(@Nullable Object statement, InvocationHandler handler)
            throws IllegalAccessException {
        for (java.lang.reflect.Field field :
                requireNonNull(statement).getClass().getFields()) {
            if (field.getName().equals(Hooks.FIELD)) {
                field.set(statement, handler);
            }
        }
        return statement;
    }

    /** Microsoft's methods declare an exception of their own, which is all that a caller may catch. */
    private static Throwable asMicrosofts(SQLException e, Class<?> driverClass) throws ReflectiveOperationException {
        Constructor<? extends SQLException> constructor = Class.forName(
                        driverClass.getPackageName() + ".SQLServerException", true, driverClass.getClassLoader())
                .asSubclass(SQLException.class)
                .getDeclaredConstructor(String.class, String.class, int.class, Throwable.class);
        return constructor.trySetAccessible()
                ? constructor.newInstance(e.getMessage(), e.getSQLState(), e.getErrorCode(), e.getCause())
                : e;
    }
}
