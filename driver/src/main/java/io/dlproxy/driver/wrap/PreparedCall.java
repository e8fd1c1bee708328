package io.dlproxy.driver.wrap;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.rewriter.Rewritten;
import io.dlproxy.runtime.load.Runner;
import io.dlproxy.runtime.session.Session;
import io.dlproxy.runtime.statement.MovedParameters;
import io.dlproxy.runtime.statement.ParameterText;
import io.dlproxy.runtime.support.Reflective;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A prepared call of a procedure. The database prepares nothing: the parameters are kept here, and each execution runs
 * the load and then reads its result through a plain statement.
 */
final class PreparedCall implements InvocationHandler {
    private final Calls calls;
    private final Statement real;
    private final Rewritten rewritten;
    private final Map<Integer, @Nullable String> parameters = new HashMap<>();

    private PreparedCall(Session session, Statement real, Rewritten rewritten) {
        this.calls = new Calls(session, real);
        this.real = real;
        this.rewritten = rewritten;
    }

    static <S extends PreparedStatement> S of(Class<S> type, Session session, Statement real, Rewritten rewritten) {
        return Reflective.proxy(type, new PreparedCall(session, real, rewritten));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object[] arguments) throws Throwable {
        if (method.getName().equals("cancel")) {
            calls.cancel();
        }
        if (method.getDeclaringClass().isAssignableFrom(Statement.class)) {
            return Reflective.call(real, method, arguments);
        }
        switch (method.getName()) {
            case "execute" -> {
                return real.execute(run().query());
            }
            case "executeQuery" -> {
                return real.executeQuery(run().query());
            }
            case "executeUpdate" -> {
                return StatementWrapper.narrow(run().rows());
            }
            case "executeLargeUpdate" -> {
                return run().rows();
            }
            case "getParameterMetaData" -> {
                return Reflective.proxy(ParameterMetaData.class, (self, asked, unused) -> describe(asked));
            }
            case "clearParameters" -> parameters.clear();
            case "getMetaData" -> {} // null stands for not known yet
            default -> set(method, arguments);
        }
        return null;
    }

    private Runner.Outcome run() throws SQLException {
        return calls.run(requireNonNull(rewritten.call()), parameters);
    }

    private void set(Method method, @Nullable Object[] arguments) throws SQLException {
        if (!method.getName().startsWith("set") || !(arguments[0] instanceof Integer index)) {
            throw PreparedCall.unsupported(method.getName());
        }
        MovedParameters.check(index, rewritten.parameterCount());
        parameters.put(index, ParameterText.of(method.getName(), arguments));
    }

    private Object describe(Method asked) throws SQLException {
        return switch (asked.getName()) {
            case "getParameterCount" -> rewritten.parameterCount();
            case "getParameterType" -> Types.VARCHAR;
            case "getParameterTypeName" -> "VARCHAR";
            case "getParameterClassName" -> String.class.getName();
            case "getParameterMode" -> ParameterMetaData.parameterModeIn;
            case "isNullable" -> ParameterMetaData.parameterNullable;
            case "getPrecision", "getScale" -> 0;
            case "isSigned", "isWrapperFor" -> false;
            default -> throw PreparedCall.unsupported(asked.getName());
        };
    }

    static SQLException unsupported(String method) {
        return DlproxyException.ofStatement("a procedure does not work with " + method
                        + ". Set its parameters by index, and call execute, executeQuery or executeUpdate.")
                .toSqlException();
    }
}
