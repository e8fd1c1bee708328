package io.dlproxy.agent;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.rewriter.Rewritten;
import io.dlproxy.rewriter.scan.StatementPrefilter;
import io.dlproxy.runtime.connect.AgentProtocol;
import io.dlproxy.runtime.session.Plan;
import io.dlproxy.runtime.session.Session;
import io.dlproxy.runtime.statement.ReplannedStatement;
import io.dlproxy.runtime.statement.ReplannedStatement.Preparer;
import io.dlproxy.runtime.support.Reflective;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Serves one of Microsoft's connections and its statements, by the protocol of {@link Hooks.Ask}. */
public final class Interceptor implements InvocationHandler {
    /** Set while a call is being served, so that the calls which it makes in turn are left as they are. */
    private static final ThreadLocal<Boolean> SERVING = new ThreadLocal<>();

    private final Session session;
    private volatile boolean off;

    public Interceptor(Connection connection) {
        String catalog = System.getProperty(AgentProtocol.PROPERTY, "");
        session = Session.ofAgent(connection, catalog.isBlank() ? null : catalog);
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
        switch (method.getName()) {
            case "createStatement" -> {
                return attach(Reflective.call(target, method, arguments), this);
            }
            case "prepareStatement", "prepareCall" -> {
                return prepare(target, method, arguments);
            }
            case "nativeSQL" -> {
                if (arguments[0] instanceof String sql) {
                    off = sql.equals(AgentProtocol.LEAVE_ALONE);
                    return session.nativeSql(sql, text -> (String) callWith(text, target, method, arguments));
                }
            }
            case "execute", "executeQuery", "executeUpdate", "executeLargeUpdate", "addBatch" -> {
                if (arguments.length > 0 && arguments[0] instanceof String sql) {
                    int flags = session.prefilter(sql);
                    Rewritten rewritten = method.getName().equals("addBatch")
                            ? session.translateBatched(sql, flags, (Statement) target)
                            : session.translate(sql, flags, (Statement) target);
                    if (rewritten != null) {
                        arguments[0] = query(rewritten);
                        try {
                            return Reflective.call(target, method, arguments);
                        } catch (SQLException error) {
                            throw session.translateError(error, rewritten);
                        }
                    }
                }
            }
            case "executeBatch", "executeLargeBatch", "clearBatch" -> session.batchEnded();
            case "cancel" -> session.cancel((Statement) target);
            case "setCatalog" -> session.forget();
            case "commit", "rollback" -> session.transactionEnded();
            default -> {}
        }
        return Reflective.call(target, method, arguments);
    }

    private @Nullable Object prepare(Object connection, Method method, @Nullable Object[] arguments) throws Throwable {
        String sql = (String) arguments[0];
        int flags = session.prefilter(sql);
        if ((flags & StatementPrefilter.MAY_CHANGE_SCHEMA) != 0) {
            session.forget();
        }
        if (sql == null || (flags & StatementPrefilter.VIRTUAL) == 0) {
            return Reflective.call(connection, method, arguments);
        }
        Plan plan = session.plan(sql);
        Preparer<PreparedStatement> preparer =
                text -> (PreparedStatement) callWith(text, connection, method, arguments);
        PreparedStatement statement = preparer.prepare(query(plan.rewritten()));
        if (!plan.dependsOnTables()) {
            return statement;
        }
        InvocationHandler replanned = new ReplannedStatement(session, sql, plan, preparer, statement);
        return attach(statement, (target, called, values) -> serve(replanned, target, called, values));
    }

    private static String query(Rewritten rewritten) throws SQLException {
        if (rewritten.job() != null) {
            throw DlproxyException.ofStatement(
                            "the agent runs no procedure. Connect with a jdbc:dlproxy: URL, or call one that `dlproxy export` has made.")
                    .toSqlException();
        }
        return rewritten.sql();
    }

    /** Calls one of the connection's methods with another text. */
    private static Object callWith(String sql, Object connection, Method method, @Nullable Object[] arguments)
            throws SQLException {
        arguments[0] = sql;
        try {
            return requireNonNull(Reflective.call(connection, method, arguments));
        } catch (SQLException | RuntimeException | Error declared) {
            throw declared;
        } catch (Throwable undeclared) {
            throw new IllegalStateException(undeclared);
        }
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
