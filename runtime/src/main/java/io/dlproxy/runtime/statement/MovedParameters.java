package io.dlproxy.runtime.statement;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.rewriter.Rewritten;
import io.dlproxy.rewriter.lexer.Moments;
import io.dlproxy.runtime.support.Reflective;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps each {@code ?} at the caller's index when the rewritten SQL repeats it, or has moved it. */
public final class MovedParameters implements InvocationHandler {
    /** The real indexes of each of the caller's parameters, from the first. */
    private final List<List<Integer>> targets = new ArrayList<>();

    private final Set<Integer> moments;

    public MovedParameters(Rewritten rewritten) {
        moments = rewritten.moments();
        for (int i = 0; i < rewritten.parameterCount(); i++) {
            targets.add(new ArrayList<>());
        }
        for (int i = 0; i < rewritten.origins().size(); i++) {
            targets.get(rewritten.origins().get(i) - 1).add(i + 1);
        }
    }

    /** A statement, or its parameters' metadata, by the caller's indexes. */
    public <T> T over(Object real, Class<T> type) {
        return Reflective.proxy(type, (proxy, method, arguments) -> invoke(real, method, arguments));
    }

    /** Makes the call on {@code real}, for each place where its parameter stands. */
    @Override
    public @Nullable Object invoke(Object real, Method method, @Nullable Object[] arguments) throws Throwable {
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
        List<Integer> places = targets.get(index - 1);
        if (moments.contains(index)
                && method.getName().startsWith("set")
                && real instanceof PreparedStatement statement) {
            String moment = moment(ParameterText.of(method.getName(), arguments));
            for (int place : places) {
                statement.setString(place, moment);
            }
            return null;
        }
        Supplier<@Nullable Object> value =
                places.size() > 1 && arguments.length > 1 ? ReusableValue.of(arguments[1]) : null;
        for (int target : places) {
            arguments[0] = target;
            if (value != null) {
                arguments[1] = value.get();
            }
            result = Reflective.call(real, method, arguments);
            if (method.getReturnType() != void.class) {
                break;
            }
        }
        return result;
    }

    public static void check(int index, int count) throws SQLException {
        if (index < 1 || index > count) {
            throw ErrorCode.INVALID_INDEX.exception(
                    "there is no parameter " + index + ". This statement has " + count + ".");
        }
    }

    /** Setters take an index and a value, and getters an index; a statement's own options are a lone number. */
    private static boolean isIndexed(Method method) {
        boolean takesNumber = method.getParameterCount() > 0 && method.getParameterTypes()[0] == int.class;
        return takesNumber
                && method.getDeclaringClass() != Statement.class
                && (method.getParameterCount() > 1 || method.getReturnType() != void.class);
    }

    /** As text, a moment reaches the database without passing through the client's time zone. */
    private static @Nullable String moment(@Nullable String text) throws SQLException {
        try {
            return text == null ? null : Moments.canonical(text);
        } catch (DlproxyException refusal) {
            throw refusal.toSqlException();
        }
    }
}
