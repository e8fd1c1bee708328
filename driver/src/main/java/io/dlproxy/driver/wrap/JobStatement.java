package io.dlproxy.driver.wrap;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.driver.result.SingleRow;
import io.dlproxy.rewriter.Rewritten;
import io.dlproxy.rewriter.step.Script;
import io.dlproxy.runtime.execute.Cancellation;
import io.dlproxy.runtime.load.Outcome;
import io.dlproxy.runtime.session.Session;
import io.dlproxy.runtime.statement.MovedParameters;
import io.dlproxy.runtime.statement.ParameterText;
import io.dlproxy.runtime.support.Reflective;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The statement of a job, such as a procedure's call. The database prepares nothing: the parameters are kept here, and
 * each execution runs the job's steps. Its result is the row of counts, or a query that the real statement runs.
 */
final class JobStatement implements InvocationHandler {
    private static final List<String> LABELS =
            Stream.concat(Stream.of(Script.OBJECT), Script.COUNTS.stream()).toList();

    private final Session session;
    private final Statement real;
    private final Rewritten rewritten;
    private final Map<Integer, @Nullable String> parameters = new HashMap<>();
    private volatile @Nullable Cancellation running;

    /** Whether the real statement has the current result. */
    private boolean queried;

    private @Nullable SingleRow counts;

    private JobStatement(Session session, Statement real, Rewritten rewritten) {
        this.session = session;
        this.real = real;
        this.rewritten = rewritten;
    }

    static <S extends PreparedStatement> S of(Class<S> type, Session session, Statement real, Rewritten rewritten) {
        return Reflective.proxy(type, new JobStatement(session, real, rewritten));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object[] arguments) throws Throwable {
        if (method.getDeclaringClass().isAssignableFrom(Statement.class)) {
            return invokeOnStatement(method, arguments);
        }
        switch (method.getName()) {
            case "execute" -> {
                open(run());
                return true;
            }
            case "executeQuery" -> {
                open(run());
                return resultSet();
            }
            case "executeUpdate" -> {
                return (int) Math.min(run().totalRows(), Integer.MAX_VALUE);
            }
            case "executeLargeUpdate" -> {
                return run().totalRows();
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

    private @Nullable Object invokeOnStatement(Method method, @Nullable Object[] arguments) throws Throwable {
        Cancellation cancellation = running;
        if (cancellation != null && method.getName().equals("cancel")) {
            cancellation.cancel();
        }
        if (!method.getName().startsWith("get") || queried || real.isClosed()) {
            return Reflective.call(real, method, arguments);
        }
        return switch (method.getName()) {
            case "getResultSet" -> resultSet();
            case "getUpdateCount" -> -1;
            case "getLargeUpdateCount" -> -1L;
            case "getMoreResults" -> {
                if (method.getParameterCount() == 1 && Objects.equals(arguments[0], Statement.KEEP_CURRENT_RESULT)) {
                    counts = null;
                }
                closeCounts();
                yield false;
            }
            default -> Reflective.call(real, method, arguments);
        };
    }

    private Outcome run() throws SQLException {
        closeCounts();
        queried = false;
        Cancellation cancellation = new Cancellation(real.getQueryTimeout());
        running = cancellation;
        try {
            return session.run(requireNonNull(rewritten.job()), parameters, cancellation, /* dryRun= */ false);
        } finally {
            running = null;
        }
    }

    private void open(Outcome outcome) throws SQLException {
        if (outcome.query() == null) {
            counts = new SingleRow(
                    real,
                    LABELS,
                    List.of(outcome.object(), outcome.newRows(), outcome.changedRows(), outcome.deletedRows()));
        } else {
            queried = real.execute(outcome.query());
        }
    }

    private @Nullable ResultSet resultSet() throws SQLException {
        return queried ? real.getResultSet() : counts == null ? null : counts.resultSet();
    }

    private void closeCounts() {
        if (counts != null) {
            counts.discard();
            counts = null;
        }
    }

    private void set(Method method, @Nullable Object[] arguments) throws SQLException {
        if (!method.getName().startsWith("set") || !(arguments[0] instanceof Integer index)) {
            throw unsupported(method.getName());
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
            default -> throw unsupported(asked.getName());
        };
    }

    static SQLException unsupported(String method) {
        return DlproxyException.ofStatement("a procedure does not work with " + method
                        + ". Set its parameters by index, and call execute, executeQuery or executeUpdate.")
                .toSqlException();
    }
}
