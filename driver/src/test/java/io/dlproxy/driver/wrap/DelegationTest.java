package io.dlproxy.driver.wrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dlproxy.driver.Recorder;
import io.dlproxy.rewriter.Rewritten;
import io.dlproxy.runtime.connect.ConnectionSpec;
import io.dlproxy.runtime.statement.MovedParameters;
import java.lang.reflect.Method;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Proves by reflection, for every method of every wrapped interface, that it does what a wrapper must. */
class DelegationTest {
    private static final Set<Class<?>> WRAPPED = Set.of(
            Connection.class,
            Statement.class,
            PreparedStatement.class,
            CallableStatement.class,
            ResultSet.class,
            DatabaseMetaData.class);
    private static final Set<String> TAKE_SQL = Set.of(
            "prepareStatement",
            "prepareCall",
            "nativeSQL",
            "execute",
            "executeQuery",
            "executeUpdate",
            "executeLargeUpdate",
            "addBatch");

    private final Recorder real = new Recorder();

    static Stream<Class<?>> wrapped() {
        return WRAPPED.stream();
    }

    private Object wrapper(Class<?> type) throws SQLException {
        Connection connection = ConnectionWrapper.around(real.make(Connection.class), ConnectionSpec.of("", null));
        return Map.of(
                        Connection.class,
                        connection,
                        Statement.class,
                        connection.createStatement(),
                        PreparedStatement.class,
                        connection.prepareStatement(""),
                        CallableStatement.class,
                        connection.prepareCall(""),
                        ResultSet.class,
                        connection.createStatement().executeQuery(""),
                        DatabaseMetaData.class,
                        connection.getMetaData())
                .get(type);
    }

    private static List<Method> methods(Class<?> type) {
        return Stream.of(type.getMethods())
                .filter(method -> method.getDeclaringClass() != java.sql.Wrapper.class)
                .toList();
    }

    /** Arguments that differ by position, so that a swap would show. */
    private static Object[] arguments(Method method, String text) {
        return IntStream.range(0, method.getParameterCount())
                .mapToObj(i -> {
                    Class<?> type = method.getParameterTypes()[i];
                    return Map.<Class<?>, Object>of(
                                    int.class,
                                    i + 1,
                                    long.class,
                                    i + 1L,
                                    short.class,
                                    (short) i,
                                    byte.class,
                                    (byte) i,
                                    float.class,
                                    1f,
                                    double.class,
                                    1d,
                                    boolean.class,
                                    i % 2 == 0,
                                    String.class,
                                    i == 0 ? text : "text" + i)
                            .get(type);
                })
                .toArray();
    }

    @ParameterizedTest
    @MethodSource("wrapped")
    void everyMethodReachesTheRealObjectAndNothingRawComesBack(Class<?> type) throws Exception {
        Object wrapper = wrapper(type);
        for (Method method : methods(type)) {
            Object[] arguments = arguments(method, "SELECT 1");
            real.calls.clear();
            Object result = method.invoke(wrapper, arguments);
            // To merge in the virtual objects, the metadata also asks for the engine and its escape.
            real.calls.removeIf(call -> type == DatabaseMetaData.class
                    && !call.method().equals(method)
                    && Set.of("getSearchStringEscape", "getMetaData", "getDatabaseProductName")
                            .contains(call.method().getName()));
            assertThat(real.calls).as("%s", method).singleElement().satisfies(call -> {
                assertThat(call.method().getName()).isEqualTo(method.getName());
                assertThat(call.method().getParameterTypes()).isEqualTo(method.getParameterTypes());
                assertThat(call.arguments()).containsExactly(arguments);
            });
            if (WRAPPED.stream().anyMatch(wrapped -> wrapped.isInstance(result))) {
                assertThat(result).as("%s", method).isInstanceOf(Forwarding.class);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("wrapped")
    void nullStaysNull(Class<?> type) throws Exception {
        Object wrapper = wrapper(type);
        if (wrapper instanceof DatabaseMetaData metaData) {
            metaData.getSchemas(); // which learns the engine
        }
        real.answersNull = true;
        for (Method method : methods(type)) {
            if (!method.getReturnType().isPrimitive()) {
                assertThat(method.invoke(wrapper, arguments(method, "SELECT 1")))
                        .as("%s", method)
                        .isNull();
            }
        }
    }

    /** The stand-in is an engine without a dialect, so a method that looks at its SQL refuses it. */
    @Test
    void everyMethodThatTakesSqlLooksAtIt() throws Exception {
        int checked = 0;
        for (Class<?> type : WRAPPED) {
            for (Method method : methods(type)) {
                if (TAKE_SQL.contains(method.getName()) && method.getParameterCount() > 0) {
                    assertThatThrownBy(
                                    () -> method.invoke(wrapper(type), arguments(method, "SELECT * FROM LDA_DELTA(x)")),
                                    "%s",
                                    method)
                            .cause()
                            .hasMessageContaining("LDA_DELTA is not available on Otherbase");
                    checked++;
                }
            }
        }
        assertThat(checked).isEqualTo(10 + 3 * 14);
    }

    @Test
    void everyIndexedMethodFollowsAMovedParameter() throws Exception {
        MovedParameters moved = new MovedParameters(new Rewritten("", List.of(2, 1, 2, 1), 2, List.of(), null));
        for (Class<?> type : List.of(CallableStatement.class, ParameterMetaData.class)) {
            Object proxy = moved.over(real.make(type), type);
            for (Method method : methods(type)) {
                if (method.getParameterCount() > 0 && method.getParameterTypes()[0] == int.class) {
                    real.calls.clear();
                    method.invoke(proxy, arguments(method, ""));
                    List<Object> expected = method.getDeclaringClass() == Statement.class
                            ? List.of(1)
                            : method.getReturnType() == void.class ? List.of(2, 4) : List.of(2);
                    assertThat(real.calls)
                            .as("%s", method)
                            .map(call -> call.arguments().get(0))
                            .isEqualTo(expected);
                }
            }
        }
    }

    @Test
    void cancelTakesNoLock() throws Exception {
        Statement statement = (Statement) wrapper(Statement.class);
        ConnectionWrapper connection = (ConnectionWrapper) statement.getConnection();
        ExecutorService other = Executors.newSingleThreadExecutor();
        synchronized (connection.session) { // as while another statement is being rewritten
            other.submit(() -> {
                        statement.cancel();
                        return null;
                    })
                    .get(1, TimeUnit.MINUTES);
        }
        other.shutdown();
        assertThat(real.calls)
                .last()
                .extracting(call -> call.method().getName())
                .isEqualTo("cancel");
    }
}
