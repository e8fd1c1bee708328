package io.dlproxy.driver.wrap;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.Refusal;
import io.dlproxy.rewriter.Rewritten;
import java.lang.reflect.Method;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps each {@code ?} at the caller's index when the rewritten SQL repeats it, or has moved it. */
final class MovedParameters {
    /** The real indexes of each of the caller's parameters, from the first. */
    private final List<List<Integer>> targets = new ArrayList<>();

    MovedParameters(Rewritten rewritten) {
        for (int i = 0; i < rewritten.parameterCount(); i++) {
            targets.add(new ArrayList<>());
        }
        for (int i = 0; i < rewritten.origins().size(); i++) {
            targets.get(rewritten.origins().get(i) - 1).add(i + 1);
        }
    }

    /** A statement, or its parameters' metadata, by the caller's indexes. */
    <T> T over(Object real, Class<T> type) {
        return Reflective.proxy(type, (proxy, method, arguments) -> invoke(real, method, arguments));
    }

    private @Nullable Object invoke(Object real, Method method, @Nullable Object[] arguments) throws Throwable {
        if (method.getName().equals("getParameterCount")) {
            return targets.size();
        }
        if (!isIndexed(method)) {
            Object result = Reflective.call(real, method, arguments);
            if (result instanceof ParameterMetaData && !method.getName().equals("unwrap")) {
                return over(result, ParameterMetaData.class);
            }
            return result != null
                            && method.getName().equals("unwrap")
                            && arguments[0] instanceof Class<?> type
                            && type.isInterface()
                    ? over(result, type)
                    : result;
        }
        int index = (Integer) requireNonNull(arguments[0]);
        check(index, targets.size());
        Object result = null;
        for (int target : targets.get(index - 1)) {
            arguments[0] = target;
            result = Reflective.call(real, method, arguments);
            if (method.getReturnType() != void.class) {
                break;
            }
        }
        return result;
    }

    static void check(int index, int count) throws SQLException {
        if (index < 1 || index > count) {
            throw new SQLException(
                    Refusal.PREFIX + "there is no parameter " + index + ". This statement has " + count + ".", "07009");
        }
    }

    /** Setters take an index and a value, and getters an index; a statement's own options are a lone number. */
    private static boolean isIndexed(Method method) {
        boolean takesNumber = method.getParameterCount() > 0 && method.getParameterTypes()[0] == int.class;
        return takesNumber
                && method.getDeclaringClass() != Statement.class
                && (method.getParameterCount() > 1 || method.getReturnType() != void.class);
    }
}
